package lockstep.checks.web;

import javax.sql.DataSource;
import lockstep.support.WebApplication;

/** The two transports of a {@link WebTestServer}, which must behave identically. */
enum TransportKind {
  SOCKET,
  SAME_THREAD;

  WebTestServer createServer(WebApplication application, DataSource dataSource) {
    return this == SOCKET
        ? WebTestServer.serveOverHttp(application, dataSource)
        : WebTestServer.serveOnCallerThread(application, dataSource);
  }
}
