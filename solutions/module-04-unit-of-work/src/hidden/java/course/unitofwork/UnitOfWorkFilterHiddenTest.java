package course.unitofwork;

import static course.unitofwork.SampleRows.createAda;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestServer;
import lockstep.race.db.Database;
import lockstep.support.Routes;
import lockstep.support.WebApplication;
import org.junit.jupiter.api.BeforeEach;

@Exercise
class UnitOfWorkFilterHiddenTest {
  private final List<Changes> written = new ArrayList<>();
  private ChangeWriter writer = written::add;

  private DataSource dataSource;
  private Throwable propagatedFailure;
  private boolean isResetFailing;
  private boolean hasSentError;

  @BeforeEach
  void storeDataSource(Database db) {
    dataSource = db.dataSource();
  }

  @Check(
      step = 1,
      name = "every status below 400 commits once, and no other does, for GET as for POST")
  void commitsByStatus() {
    for (String method : List.of("GET", "POST", "PUT", "DELETE")) {
      for (int status : List.of(200, 201, 202, 302, 307, 399, 400, 404, 409, 422, 500, 503)) {
        written.clear();
        WebPage page =
            sendRequest(
                method,
                (request, response) -> {
                  response.setStatus(status);
                  response.setHeader("X-Script", "set");
                  response.getWriter().write("From the script");
                });
        assertThat(written)
            .withFailMessage(
                "A %s set status %d, and its unit was committed %d times.",
                method, status, written.size())
            .hasSize(status < 400 ? 1 : 0);
        page.expectStatus(status, "Nothing failed, so the script's response must be sent.");
        assertThat(page.getHeader("X-Script").orElse("") + ", " + page.getBody())
            .as("The script's header and body for status %d", status)
            .isEqualTo("set, From the script");
      }
    }
  }

  @Check(
      step = 1,
      name = "a conflict from the commit or the chain replaces every header and the body")
  void conflictReplacesWholeResponse() {
    LostUpdateException conflict = new LostUpdateException("address", 172);
    writer =
        changes -> {
          throw conflict;
        };
    for (boolean scriptThrows : List.of(false, true)) {
      WebPage page =
          sendRequest(
              "POST",
              (request, response) -> {
                response.setStatus(303);
                List.of("Location", "Set-Cookie", "X-Script")
                    .forEach(name -> response.setHeader(name, "a=b"));
                response.getWriter().write("From the script");
                if (scriptThrows) {
                  writer = written::add;
                  throw conflict;
                }
              });
      page.expectStatus(409, "The " + (scriptThrows ? "script" : "commit") + " had a conflict.");
      assertThat(List.of("Location", "Set-Cookie", "X-Script"))
          .as("The script's headers, which the 409 must not have")
          .allMatch(name -> page.getHeader(name).isEmpty());
      assertThat(page.getText())
          .as("The text of the conflict page")
          .contains(conflict.getMessage())
          .doesNotContain("From the script");
      assertThat(written)
          .withFailMessage("The script threw a conflict, and its unit was committed.")
          .isEmpty();
    }
  }

  @Check(step = 1, name = "any other failure of the chain is a 500, and nothing is committed")
  void propagatesChainFailure() {
    // Only a ServletException carries a conflict out of the chain.
    LostUpdateException conflict = new LostUpdateException("person", 131);
    for (Throwable failure :
        List.of(
            new IOException("a broken connection"),
            new ServletException("no cause"),
            new ServletException(new IllegalStateException("a bug")),
            new SQLException("a failed query"),
            new SQLTransactionRollbackException("a deadlock", "40001"),
            new IllegalStateException("a bug"),
            new StackOverflowError("a recursion"),
            new IllegalStateException("a bug", conflict),
            new IOException("a broken connection", conflict),
            new AssertionError("a bug", conflict))) {
      WebPage page =
          sendRequest(
              "POST",
              (request, response) -> {
                if (failure instanceof Error error) {
                  throw error;
                }
                throw (Exception) failure;
              });
      assertReported(failure, page);
      assertThat(written)
          .withFailMessage("The script threw %s, and its unit was committed.", failure)
          .isEmpty();
    }
  }

  @Check(step = 1, name = "any other failure of the commit is a 500, and is not retried")
  void propagatesCommitFailure() {
    List<Throwable> failures = new ArrayList<>(TestConnections.createFailuresOfEachType());
    failures.add(new IllegalStateException("a bug", new LostUpdateException("person", 131)));
    for (Throwable failure : failures) {
      failFirstCommit(failure);
      assertReported(
          failure, sendRequest("POST", (request, response) -> response.getWriter().write("Saved")));
    }
  }

  @Check(step = 1, name = "sendRedirect commits, sendError does not, and the last status counts")
  void commitsByFinalStatus() {
    assertCommitCount(
        1, "called sendRedirect", (request, response) -> response.sendRedirect("/next"));
    assertCommitCount(0, "called sendError(403)", (request, response) -> response.sendError(403));
    assertCommitCount(
        0,
        "called sendError(404, message)",
        (request, response) -> response.sendError(404, "Missing"));
    assertCommitCount(
        1,
        "set status 400 and then 200",
        (request, response) -> {
          response.setStatus(400);
          response.setStatus(200);
        });
  }

  @Check(
      step = 1,
      name = "an exception from the chain takes precedence over the status that it set")
  void exceptionOverridesStatus() {
    for (String method : List.of("GET", "POST")) {
      for (int status : List.of(200, 404)) {
        sendRequest(
                method,
                (request, response) -> {
                  response.setStatus(status);
                  response.getOutputStream().print("Saved");
                  throw new LostUpdateException("person", 131);
                })
            .expectStatus(
                409,
                "A %s set status %d, wrote to the output stream, and then had a conflict."
                    .formatted(method, status));

        IOException failure = new IOException("a broken connection");
        assertReported(
            failure,
            sendRequest(
                method,
                (request, response) -> {
                  response.setStatus(status);
                  throw failure;
                }));
      }
    }
  }

  @Check(step = 2, name = "the thread has no unit after a failed commit or an IOException")
  void unbindsUnitAfterEveryFailure() {
    for (Throwable failure : TestConnections.createFailuresOfEachType()) {
      failFirstCommit(failure);
      sendRequest("POST", (request, response) -> {});
      assertThat(catchThrowable(UnitOfWorkFilter::current))
          .as("The exception of current() after the commit threw %s", failure)
          .isInstanceOf(IllegalStateException.class);
    }
    sendRequest(
        "POST",
        (request, response) -> {
          throw new IOException("a broken connection");
        });
    assertThat(catchThrowable(UnitOfWorkFilter::current))
        .as("The exception of current() after the script threw an IOException")
        .isInstanceOf(IllegalStateException.class);
  }

  @Check(step = 2, name = "a thread that a request starts has no unit")
  void childThreadHasNoUnit() {
    AtomicReference<Throwable> thrown = new AtomicReference<>();
    sendRequest(
        "POST",
        (request, response) ->
            Thread.ofPlatform()
                .start(() -> thrown.set(catchThrowable(UnitOfWorkFilter::current)))
                .join());
    assertThat(thrown.get())
        .withFailMessage(
            "A thread that serves no request got a unit from current(), and would keep it for life.")
        .isInstanceOf(IllegalStateException.class);
  }

  @Check(step = 2, name = "the thread has no unit even if the conflict page cannot be sent")
  void unbindsUnitAfterFailedConflictPage() {
    LostUpdateException conflict = new LostUpdateException("person", 131);
    writer =
        changes -> {
          throw conflict;
        };
    isResetFailing = true;
    for (boolean scriptThrows : List.of(false, true)) {
      sendRequest(
          "POST",
          (request, response) -> {
            if (scriptThrows) {
              throw conflict;
            }
          });
      assertThat(catchThrowable(UnitOfWorkFilter::current))
          .as("The exception of current() after a conflict, for which response.reset() threw")
          .isInstanceOf(IllegalStateException.class);
    }
  }

  private void failFirstCommit(Throwable failure) {
    writer =
        changes -> {
          writer = written::add;
          TestConnections.throwFailure(failure);
        };
  }

  /** Runs outside the filter under test, and records the exception that it propagates. */
  private void recordFailure(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    propagatedFailure = null;
    hasSentError = false;
    try {
      chain.doFilter(
          request,
          new HttpServletResponseWrapper((HttpServletResponse) response) {
            @Override
            public void sendError(int status) throws IOException {
              hasSentError = true;
              super.sendError(status);
            }

            @Override
            public void sendError(int status, String message) throws IOException {
              hasSentError = true;
              super.sendError(status, message);
            }

            @Override
            public void reset() {
              if (isResetFailing) {
                throw new IllegalStateException("reset() failed (injected by this check).");
              }
              super.reset();
            }
          });
    } catch (Throwable failure) {
      propagatedFailure = failure;
      throw failure;
    }
  }

  private void assertReported(Throwable failure, WebPage page) {
    boolean allowsSendError =
        failure instanceof SQLException || failure instanceof ServletException;
    Throwable rootCause = Objects.requireNonNullElse(failure.getCause(), failure);
    assertThat(
            propagatedFailure == null
                ? allowsSendError && hasSentError
                : JdbcFailureAssertions.isCausedBy(propagatedFailure, rootCause))
        .withFailMessage(
            "The request failed with %s. The servlet container needs that exception to log it, but got %s.",
            failure, ExceptionFormatter.formatException(propagatedFailure))
        .isTrue();
    page.expectStatus(500, "The request failed with " + failure + ", which is not a conflict.");
    assertThat(page.getText())
        .withFailMessage("The error page still has the script's text.\n%s", page)
        .doesNotContain("Saved");
  }

  /** Sends one request, whose script registers a dirty person and then runs {@code script}. */
  private WebPage sendRequest(String method, Routes.Action script) {
    AtomicInteger runCount = new AtomicInteger();
    Routes.Action action =
        (request, response) -> {
          if (runCount.incrementAndGet() > 1) {
            return;
          }
          UnitOfWorkFilter.current().registerDirty(createAda());
          script.handle(request, response);
        };
    WebApplication application =
        (routes, source, clock) -> {
          routes.filter(this::recordFailure);
          routes.filter(
              new UnitOfWorkFilter(() -> new UnitOfWork(source, changes -> writer.write(changes))));
          routes.filter(
              (request, response, chain) ->
                  chain.doFilter(
                      new HttpServletRequestWrapper((HttpServletRequest) request) {
                        // Routes has actions only for GET and POST.
                        @Override
                        public String getMethod() {
                          return "POST";
                        }
                      },
                      response));
          routes.post("/", action);
        };
    WebPage page =
        WebTestServer.serveOnCallerThread(application, dataSource)
            .createClient("alice")
            .createRequest(method, "/")
            .send();
    assertThat(runCount)
        .withFailMessage("The chain must run once, but ran %s times.", runCount)
        .hasValue(1);
    return page;
  }

  private void assertCommitCount(int expected, String situation, Routes.Action script) {
    written.clear();
    sendRequest("POST", script);
    assertThat(written)
        .withFailMessage(
            "The script %s, and its unit was committed %d times.", situation, written.size())
        .hasSize(expected);
  }
}
