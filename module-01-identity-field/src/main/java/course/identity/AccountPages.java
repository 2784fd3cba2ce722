package course.identity;

import static course.identity.Directory.MAX_NAME_LENGTH;
import static course.identity.Directory.MAX_TEXT_LENGTH;

import jakarta.servlet.http.HttpServletResponse;
import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.page.Link;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.MapListHandler;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/** Request handlers and pages for {@link Accounts}. */
record AccountPages(DataSource database) {
  private static final String OPEN_TITLE = "New account";
  private static final String RENAME_TITLE = "Rename an account";

  void registerRoutes(Routes routes) {
    routes.get("/accounts", (request, response) -> createListPage().send(request, response));
    routes.get(
        "/accounts/open",
        (request, response) ->
            Directory.createPage(OPEN_TITLE).add(createOpenForm()).send(request, response));
    routes.post(
        "/accounts/open", new FormAction(OPEN_TITLE, form -> createOpenForm(), this::openAccount));
    routes.get(
        "/accounts/rename",
        (request, response) -> createRenamePage(Form.of(request)).send(request, response));
    routes.post(
        "/accounts/rename",
        new FormAction(
            RENAME_TITLE, form -> createRenameForm(form.number("id"), ""), this::renameAccount));
  }

  private Page createListPage() throws SQLException {
    Table table = new Table("Id", "Login", "Name");
    String query = "SELECT * FROM account ORDER BY id";
    for (var account : new QueryRunner(database).query(query, new MapListHandler())) {
      Link renameLink = new Link("Rename", "/accounts/rename?id=" + account.get("id"));
      table.row(account.get("id"), account.get("login"), account.get("full_name"), renameLink);
    }
    return Directory.createPage("Accounts")
        .add(table)
        .add(new Link("New account", "/accounts/open"));
  }

  private static PostForm createOpenForm() {
    return new PostForm("/accounts/open")
        .text("login", "Login", "", MAX_NAME_LENGTH)
        .text("fullName", "Name", "", MAX_TEXT_LENGTH)
        .button("Save")
        .link("Cancel", "/accounts");
  }

  private Redirect openAccount(Form form) throws SQLException {
    String login = form.text("login", MAX_NAME_LENGTH);
    return createResultRedirect(
        login, new Accounts(database).open(login, form.text("fullName", MAX_TEXT_LENGTH)));
  }

  private Page createRenamePage(Form form) throws SQLException {
    long id = form.number("id");
    return Directory.createPage(RENAME_TITLE).add(createRenameForm(id, requireLogin(id)));
  }

  private static PostForm createRenameForm(long id, String login) {
    return new PostForm("/accounts/rename")
        .hidden("id", id)
        .text("login", "Login", login, MAX_NAME_LENGTH)
        .button("Save")
        .link("Cancel", "/accounts");
  }

  private Redirect renameAccount(Form form) throws SQLException {
    long id = form.number("id");
    String login = form.text("login", MAX_NAME_LENGTH);
    requireLogin(id);
    return createResultRedirect(login, new Accounts(database).rename(id, login));
  }

  private String requireLogin(long id) throws SQLException {
    String query = "SELECT login FROM account WHERE id = ?";
    String login = new QueryRunner(database).query(query, new ScalarHandler<>(), id);
    if (login == null) {
      throw Refusal.notFound("No account has the id " + id + ".");
    }
    return login;
  }

  private static Redirect createResultRedirect(String login, boolean granted) {
    if (!granted) {
      throw new Refusal(HttpServletResponse.SC_CONFLICT, "The login " + login + " is taken.");
    }
    return Redirect.to("/accounts").with(Notice.saved(login));
  }
}
