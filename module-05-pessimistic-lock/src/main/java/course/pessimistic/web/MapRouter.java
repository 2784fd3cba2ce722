package course.pessimistic.web;

import static jakarta.servlet.http.HttpServletResponse.SC_CONFLICT;

import course.pessimistic.locks.BusinessTransactions;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Processes;
import course.pessimistic.map.FeatureEditException;
import course.pessimistic.map.NotFoundException;
import course.pessimistic.map.NotOwnerException;
import course.pessimistic.versions.EditConflictException;
import course.pessimistic.versions.EditSessionException;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;

/**
 * Registers the routes of the map's pages. A user's first action starts a process, which runs until
 * the user disconnects.
 */
public final class MapRouter {
  /**
   * Renders the content of a page. Before a user's first action, {@code processId} is {@link
   * #NO_PROCESS}.
   */
  @FunctionalInterface
  interface View {
    void render(Page page, long processId, Form query) throws SQLException;
  }

  /** Handles a submitted form, and returns the notice that the next page shows. */
  @FunctionalInterface
  interface Action {
    Notice run(long processId, String user, Form form)
        throws SQLException, LockedException, NotOwnerException;
  }

  /** Creates the form to show after {@code cause} rejected a request, or empty if there is none. */
  @FunctionalInterface
  interface FormFactory {
    Optional<PostForm> create(long processId, Form submitted, Exception cause) throws SQLException;
  }

  static final long NO_PROCESS = 0;
  static final int SC_LOCKED = 423;

  private final Routes routes;
  private final Processes processes;
  private final DenialFormatter denialFormatter;
  private final BusinessTransactions businessTransactions;

  public MapRouter(Routes routes, DataSource database) {
    this.routes = routes;
    this.denialFormatter = new DenialFormatter(database);
    this.processes = new Processes(database);
    this.businessTransactions = new BusinessTransactions(database);
  }

  public void install() {
    addAction(
        "/disconnect",
        "/tables",
        (processId, user, form) -> {
          businessTransactions.end(processId);
          return Notice.info("Process " + processId + " has ended.");
        });
  }

  void addView(String path, String title, View view) {
    routes.get(
        path,
        translateNotFound(
            (request, response) -> {
              long processId = processes.atTheMap(request.getRemoteUser()).orElse(NO_PROCESS);
              Page page = NavigationMenu.createPage(title);
              view.render(page, processId, Form.of(request));
              if (processId != NO_PROCESS) {
                page.add(
                    new Table()
                        .row(
                            "You are process " + processId + ".",
                            new PostForm("/disconnect").button("Disconnect")));
              }
              page.send(request, response);
            }));
  }

  /** Registers the action of a button. The page at {@code nextPath} shows the result. */
  void addAction(String path, String nextPath, Action action) {
    addFormAction(path, nextPath, action, (processId, submitted, cause) -> Optional.empty());
  }

  /** Registers the action of a form with inputs. A rejected form is shown again, filled in. */
  void addFormAction(String path, String nextPath, Action action, FormFactory formFactory) {
    routes.post(
        path,
        translateNotFound(
            (request, response) -> {
              String user = request.getRemoteUser();
              long processId = processes.sitAtTheMap(user);
              Form submitted = Form.of(request);
              try {
                Redirect.to(nextPath)
                    .with(action.run(processId, user, submitted))
                    .send(request, response);
              } catch (LockedException
                  | NotOwnerException
                  | FeatureEditException
                  | EditSessionException
                  | EditConflictException
                  | Refusal rejection) {
                Optional<PostForm> form = formFactory.create(processId, submitted, rejection);
                if (form.isPresent()) {
                  renderRejectedForm(form.get().refill(submitted), rejection)
                      .send(request, response);
                } else if (rejection instanceof Refusal error && error.status() != SC_CONFLICT) {
                  throw error;
                } else {
                  Redirect.to(nextPath).with(createNotice(rejection)).send(request, response);
                }
              }
            }));
  }

  private Page renderRejectedForm(PostForm form, Exception rejection) throws SQLException {
    Page page = NavigationMenu.createPage("Rejected");
    if (rejection instanceof Refusal error && error.status() != SC_CONFLICT) {
      page.status(error.status()).add(form.createErrorNotice(error));
    } else {
      page.status(rejection instanceof LockedException ? SC_LOCKED : SC_CONFLICT)
          .add(createNotice(rejection));
    }
    return page.add(form);
  }

  private Notice createNotice(Exception rejection) throws SQLException {
    if (rejection instanceof LockedException denial) {
      return Notice.locked(denialFormatter.formatDenial(denial));
    }
    String message = String.valueOf(rejection.getMessage());
    return rejection instanceof NotOwnerException
        ? Notice.error(message)
        : Notice.conflict(message);
  }

  private static Routes.Action translateNotFound(Routes.Action action) {
    return (request, response) -> {
      try {
        action.handle(request, response);
      } catch (NotFoundException e) {
        throw Refusal.notFound(String.valueOf(e.getMessage()));
      }
    };
  }
}
