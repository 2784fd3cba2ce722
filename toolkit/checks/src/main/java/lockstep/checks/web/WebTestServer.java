package lockstep.checks.web;

import java.time.Clock;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import lockstep.support.ManualClock;
import lockstep.support.WebApplication;
import lockstep.support.host.ApplicationDeployment;
import lockstep.support.host.SameThreadHost;

/**
 * A web application deployed for a test. It holds no resources that need closing.
 *
 * {@snippet :
 * WebTestServer server = WebTestServer.serveOverHttp(new Directory(), db.dataSource());
 * WebPage list = server.createClient("alice").openPage("/");
 * WebForm form = list.findRow("Ada").clickControl("Edit").findForm();
 * form.fillField("lastName", "King").pressButton("Save").expectStatus(200, "Alice could not save.");
 * }
 */
public final class WebTestServer {
  private final UnaryOperator<byte[]> transport;

  private WebTestServer(UnaryOperator<byte[]> transport) {
    this.transport = transport;
  }

  /** Serves over a socket, with a new thread for each request and a {@link ManualClock}. */
  public static WebTestServer serveOverHttp(WebApplication application, DataSource dataSource) {
    return serveOverHttp(application, dataSource, new ManualClock());
  }

  /** Serves over a socket, with a new thread for each request and the given {@code clock}. */
  public static WebTestServer serveOverHttp(
      WebApplication application, DataSource dataSource, Clock clock) {
    ApplicationDeployment deployment = ApplicationDeployment.of(application, dataSource, clock);
    return new WebTestServer(request -> LoopbackTransport.sendRequest(deployment, request));
  }

  /** Serves each request on the calling thread, with a {@link ManualClock}. */
  public static WebTestServer serveOnCallerThread(
      WebApplication application, DataSource dataSource) {
    return serveOnCallerThread(application, dataSource, new ManualClock());
  }

  /**
   * Serves each request on the calling thread. Race actors require this, as does a check for
   * ThreadLocal state that leaks from one request to the next.
   */
  public static WebTestServer serveOnCallerThread(
      WebApplication application, DataSource dataSource, Clock clock) {
    return new WebTestServer(
        new SameThreadHost(ApplicationDeployment.of(application, dataSource, clock))
            ::handleRequest);
  }

  /** Creates the client of the user {@code userName}, which must consist of letters and digits. */
  public WebTestClient createClient(String userName) {
    return new WebTestClient("/as/" + userName, transport);
  }
}
