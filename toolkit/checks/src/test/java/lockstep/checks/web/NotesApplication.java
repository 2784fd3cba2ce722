package lockstep.checks.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Map;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import lockstep.support.host.Standalone;
import lockstep.support.page.Link;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.MapHandler;
import org.apache.commons.dbutils.handlers.MapListHandler;

/** A minimal, complete web application. */
public final class NotesApplication implements WebApplication {
  private static final int MAX_LENGTH = 40;

  public static void main(String[] args) {
    Standalone.run(new NotesApplication());
  }

  @Override
  public void install(Routes routes, DataSource dataSource, Clock clock) {
    QueryRunner sql = new QueryRunner(dataSource);
    routes.get("/", (request, response) -> createListPage(sql).send(request, response));
    routes.get(
        "/edit",
        (request, response) -> createEditPage(sql, Form.of(request)).send(request, response));
    routes.post("/edit", (request, response) -> saveNote(sql, request, response));
    routes.post(
        "/delete",
        (request, response) -> {
          sql.update("DELETE FROM note WHERE id = ?", Form.of(request).number("id"));
          Redirect.to("/").send(request, response);
        });
  }

  private static Page createListPage(QueryRunner sql) throws SQLException {
    Table table = new Table("Note", "Version");
    for (var note : sql.query("SELECT * FROM note ORDER BY id", new MapListHandler())) {
      table.row(
          note.get("body"),
          note.get("version"),
          new Link("Edit", "/edit?id=" + note.get("id")),
          new PostForm("/delete").hidden("id", note.get("id")).button("Delete"));
    }
    return new Page("Notes").add(table);
  }

  private static Page createEditPage(QueryRunner sql, Form form) throws SQLException {
    Map<String, Object> note =
        sql.query("SELECT * FROM note WHERE id = ?", new MapHandler(), form.number("id"));
    if (note == null) {
      throw Refusal.notFound("There is no such note.");
    }
    return new Page("Edit a note")
        .add(
            new PostForm("/edit")
                .hidden("id", note.get("id"))
                .hidden("version", note.get("version"))
                .text("body", "Note", (String) note.get("body"), MAX_LENGTH)
                .button("Save")
                .link("Cancel", "/"));
  }

  private static void saveNote(
      QueryRunner sql, HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Form form = Form.of(request);
    String body = form.text("body", MAX_LENGTH);
    int updatedRowCount =
        sql.update(
            "UPDATE note SET body = ?, version = version + 1 WHERE id = ? AND version = ?",
            body,
            form.number("id"),
            form.number("version"));
    if (updatedRowCount == 0) {
      new Page("Not saved")
          .status(409)
          .add(Notice.conflict("Someone saved first."))
          .send(request, response);
    } else {
      Redirect.to("/").with(Notice.saved(body)).send(request, response);
    }
  }
}
