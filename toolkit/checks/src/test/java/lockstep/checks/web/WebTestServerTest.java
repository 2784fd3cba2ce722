package lockstep.checks.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import jakarta.servlet.http.HttpServletResponse;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javax.sql.DataSource;
import lockstep.support.Routes;
import lockstep.support.Routes.Action;
import lockstep.support.page.Page;
import lockstep.support.page.Part;
import lockstep.support.page.Redirect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(TransportKind.class)
class WebTestServerTest {
  private static final Action HELLO =
      (request, response) -> new Page("Hello").add(Part.text("Hello")).send(request, response);

  @Parameter TransportKind transport;

  @Test
  void requestExposesRemoteUserAndPathInfo() {
    Action echo =
        (request, response) ->
            response.getWriter().write(request.getRemoteUser() + " " + request.getPathInfo());

    assertThat(
            createClient(routes -> routes.get("/people/*", echo)).openPage("/people/7").getBody())
        .isEqualTo("alice /7");
  }

  @Test
  void filterCanReplaceBufferedResponse() {
    WebTestClient alice =
        createClient(
            routes -> {
              routes.get("/", HELLO);
              routes.filter(
                  (request, response, chain) -> {
                    chain.doFilter(request, response);
                    ((HttpServletResponse) response).sendError(409, "The commit failed.");
                  });
            });

    WebPage page = alice.openPage("/");

    assertThat(page.getStatus()).isEqualTo(409);
    assertThat(page.getText()).contains("The commit failed.").doesNotContain("Hello");
  }

  @Test
  void errorPageShowsUncaughtExceptionMessage() {
    Action throwingAction =
        (request, response) -> {
          throw new SQLException("no <table>");
        };

    WebPage page = createClient(routes -> routes.get("/", throwingAction)).openPage("/");

    assertThat(page.getStatus()).isEqualTo(500);
    assertThat(page.getNotice()).contains("SQLException", "no <table>");
  }

  @ParameterizedTest
  @CsvSource({"GET, /missing, 404", "POST, /, 405", "PUT, /, 405", "HEAD, /, 200"})
  void rejectsUnknownPathAndUnsupportedMethod(String method, String path, int status) {
    assertThat(
            createClient(routes -> routes.get("/", HELLO))
                .createRequest(method, path)
                .send()
                .getStatus())
        .isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({
    "Host, course.example, 403",
    "Origin, http://course.example, 403",
    "Origin, http://localhost:1, 403",
    "Origin, null, 403",
    "Sec-Fetch-Site, cross-site, 403",
    "Origin, http://localhost, 200"
  })
  void rejectsCrossSiteRequest(String header, String value, int status) {
    WebRequest request = createClient(routes -> routes.get("/", HELLO)).createRequest("GET", "/");

    assertThat(request.header(header, value).send().getStatus()).isEqualTo(status);
  }

  @Test
  void supportsNestedRequests() {
    WebTestClient nestedClient = createClient(routes -> routes.get("/", HELLO));
    Action outerAction =
        (request, response) ->
            response.getWriter().write("got " + nestedClient.openPage("/").getStatus());

    assertThat(createClient(routes -> routes.get("/", outerAction)).openPage("/").getBody())
        .isEqualTo("got 200");
  }

  @Test
  void onlySameThreadTransportUsesCallerThread() {
    AtomicReference<Thread> handlerThread = new AtomicReference<>();

    createClient(
            routes ->
                routes.get("/", (request, response) -> handlerThread.set(Thread.currentThread())))
        .openPage("/");

    assertThat(handlerThread.get().equals(Thread.currentThread()))
        .isEqualTo(transport == TransportKind.SAME_THREAD);
  }

  @Test
  void sendDoesNotFollowRedirect() {
    WebTestClient alice = createClient(routes -> routes.post("/", Redirect.to("/next")::send));

    assertThat(alice.createRequest("POST", "/").send().getHeader("Location"))
        .contains("/as/alice/next");
  }

  private WebTestClient createClient(Consumer<Routes> routes) {
    return transport
        .createServer((table, dataSource, clock) -> routes.accept(table), mock(DataSource.class))
        .createClient("alice");
  }
}
