package course.unitofwork;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import lockstep.support.host.Standalone;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.Redirect;

/** The web application: people, their addresses, and who is on call. */
public final class Directory implements WebApplication {
  @FunctionalInterface
  private interface View {
    Page render(DirectoryPages pages, Form query) throws SQLException;
  }

  @FunctionalInterface
  private interface Command {
    void run(DirectoryScripts scripts, Form form) throws SQLException, LostUpdateException;
  }

  public static void main(String[] args) {
    Standalone.run(new Directory());
  }

  @Override
  public void install(Routes routes, DataSource dataSource, Clock clock) {
    ChangeWriter writer = new DatabaseWriter(new Transactions(dataSource));
    routes.filter(new UnitOfWorkFilter(() -> new UnitOfWork(dataSource, writer)));

    routes.get("/", createViewAction((pages, query) -> pages.renderDirectory()));
    routes.get("/add", createViewAction((pages, query) -> pages.renderAddForm()));
    routes.get(
        "/edit", createViewAction((pages, query) -> pages.renderEditForm(query.number("id"))));
    routes.get(
        "/hand-over",
        createViewAction((pages, query) -> pages.renderHandOverForm(query.number("id"))));

    Ids ids = new Ids(dataSource);
    Routes.Action add =
        run(ids, (scripts, form) -> scripts.addPerson(readName(form), readStreets(form)));
    Routes.Action edit =
        run(
            ids,
            (scripts, form) ->
                scripts.editPerson(readSeenPerson(form), readName(form), readStreets(form)));
    Routes.Action delete = run(ids, (scripts, form) -> scripts.deletePerson(readSeenPerson(form)));
    routes.post("/add", keepInput(dataSource, add));
    routes.post("/edit", keepInput(dataSource, edit));
    routes.post("/delete", keepInput(dataSource, delete));
    routes.post("/on-call", run(ids, (scripts, form) -> scripts.goOnCall(readSeenPerson(form))));
    routes.post("/off-call", run(ids, (scripts, form) -> scripts.goOffCall(readSeenPerson(form))));

    HandOver script = new HandOver(dataSource);
    routes.post("/hand-over", (request, response) -> handleHandOver(script, request, response));
  }

  @Override
  public List<String> tables() {
    return List.of("person", "address");
  }

  private static Routes.Action createViewAction(View view) {
    return (request, response) ->
        view.render(new DirectoryPages(UnitOfWorkFilter.current().find()), Form.of(request))
            .send(request, response);
  }

  private static Routes.Action run(Ids ids, Command command) {
    return (request, response) -> {
      command.run(new DirectoryScripts(UnitOfWorkFilter.current(), ids), Form.of(request));
      // Nothing is stored yet. UnitOfWorkFilter commits, and replaces this response if that fails.
      sendSavedRedirect(request, response);
    };
  }

  /** Wraps {@code action}, so that its form comes back filled in if the request is rejected. */
  private static Routes.Action keepInput(DataSource dataSource, Routes.Action action) {
    return (request, response) -> {
      RejectedForm form =
          new RejectedForm(dataSource, Form.of(request), request.getServletPath().equals("/add"));
      form.attachTo(request);
      try {
        action.handle(request, response);
      } catch (Refusal error) {
        form.renderError(error).send(request, response);
      }
    };
  }

  private static void handleHandOver(
      HandOver script, HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Form form = Form.of(request);
    Seen from = readSeenPerson(form);
    Seen to = new Seen(form.number("toId"), form.number("toVersion"));
    if (from.id() == to.id()) {
      throw Refusal.badField("toId", "must differ from id");
    }
    switch (script.run(from, to)) {
      case Outcome.Done() -> sendSavedRedirect(request, response);
      case Outcome.Conflict(long personId) ->
          ConflictPage.because("Person " + personId + " has changed, so nothing was handed over.")
              .send(request, response);
    }
  }

  private static void sendSavedRedirect(HttpServletRequest request, HttpServletResponse response) {
    Redirect.to("/").with(Notice.saved("Your change is stored.")).send(request, response);
  }

  private static Seen readSeenPerson(Form form) {
    return new Seen(form.number("id"), form.number("version"));
  }

  private static String readName(Form form) {
    return form.text("name", DirectoryPages.MAX_LENGTH);
  }

  private static Map<String, String> readStreets(Form form) {
    Map<String, String> streets = new LinkedHashMap<>();
    for (String label : DirectoryPages.LABELS) {
      streets.put(label, form.optionalText(label, DirectoryPages.MAX_LENGTH).orElse(""));
    }
    return streets;
  }
}
