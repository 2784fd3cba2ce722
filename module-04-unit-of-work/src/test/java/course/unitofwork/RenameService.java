package course.unitofwork;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.sql.SQLException;
import java.time.Clock;
import javax.sql.DataSource;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestClient;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.WebApplication;

/**
 * One Transaction Script behind the filter. It renames a person, and then ends with the {@link
 * ScriptResult} that the request specifies.
 */
final class RenameService implements WebApplication {
  enum ScriptResult {
    OK,
    REDIRECT,
    BAD_STATUS,
    HTTP_ERROR,
    RUNTIME_EXCEPTION,
    ERROR,
    SQL_FAILURE
  }

  private static final int MAX_RUNS = 20;

  private int runCount;

  static WebPage postRename(
      WebTestClient user, Person person, String name, ScriptResult scriptResult) {
    String query = "id=%d&version=%d&name=%s&result=%s";
    return user.createRequest(
            "POST",
            "/rename?"
                + query.formatted(
                    person.getId(), person.getVersion(), name.replace(' ', '+'), scriptResult))
        .send();
  }

  @Override
  public void install(Routes routes, DataSource dataSource, Clock clock) {
    ChangeWriter writer = new DatabaseWriter(new Transactions(dataSource));
    routes.filter(new UnitOfWorkFilter(() -> new UnitOfWork(dataSource, writer)));
    routes.post("/rename", this::handleRename);
    routes.get(
        "/name",
        (request, response) -> {
          Finder finder = UnitOfWorkFilter.current().find();
          response
              .getWriter()
              .write(finder.person(Form.of(request).number("id")).orElseThrow().getName());
        });
  }

  /** Returns how many times the Transaction Script has run. */
  int getRunCount() {
    return runCount;
  }

  private void handleRename(HttpServletRequest request, HttpServletResponse response)
      throws Exception {
    if (++runCount > MAX_RUNS) {
      throw new IllegalStateException(
          "The filter ran this request more than " + MAX_RUNS + " times");
    }
    Form form = Form.of(request);
    Seen seen = new Seen(form.number("id"), form.number("version"));
    Person person = seen.load(UnitOfWorkFilter.current().find());
    person.setName(form.text("name", DirectoryPages.MAX_LENGTH));
    UnitOfWorkFilter.current().registerDirty(person);
    switch (form.choice("result", ScriptResult.class)) {
      case OK -> response.getWriter().write("Saved");
      case REDIRECT -> {
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader("Location", request.getContextPath() + "/name?id=" + seen.id());
      }
      case BAD_STATUS -> response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
      case HTTP_ERROR -> throw new Refusal(422, "The script rejected the request.");
      case RUNTIME_EXCEPTION -> throw new IllegalStateException("a bug in the script");
      case ERROR -> throw new StackOverflowError("a recursion in the script");
      case SQL_FAILURE -> throw new SQLException("a query of the script failed");
    }
  }
}
