package lockstep.support.host;

import java.util.List;
import org.eclipse.jetty.io.AbstractConnection;
import org.eclipse.jetty.io.ByteArrayEndPoint;
import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * Handles a request on the calling thread, without a socket. Jetty still processes it, so
 * buffering, redirects and errors behave as on a {@link WebHost}.
 */
public final class SameThreadHost {
  private static final ThreadLocal<@Nullable ApplicationDeployment> CURRENT_DEPLOYMENT =
      new ThreadLocal<>();
  private static final LocalConnector CONNECTOR = startConnector();

  private final ApplicationDeployment deployment;

  /**
   * Creates a host. Jetty starts during class initialization, so no request includes its startup
   * time.
   */
  public SameThreadHost(ApplicationDeployment deployment) {
    this.deployment = deployment;
  }

  /** Handles the raw HTTP {@code request} and returns the raw response. */
  public byte[] handleRequest(byte[] request) {
    ByteArrayEndPoint endPoint =
        new ByteArrayEndPoint(request, /* outputSize= */ -1, /* growable= */ true);
    endPoint.addInputEOF();
    AbstractConnection connection =
        (AbstractConnection)
            CONNECTOR.getDefaultConnectionFactory().newConnection(CONNECTOR, endPoint);
    endPoint.setConnection(connection);
    // Requests can be nested: a check may send one while another is being handled.
    ApplicationDeployment outerDeployment = CURRENT_DEPLOYMENT.get();
    CURRENT_DEPLOYMENT.set(deployment);
    try {
      // Opening the connection would dispatch onFillable to a Jetty thread, so call it directly.
      connection.onFillable();
      return BufferUtil.toArray(endPoint.takeOutput());
    } finally {
      CURRENT_DEPLOYMENT.set(outerDeployment);
      endPoint.close();
    }
  }

  private static LocalConnector startConnector() {
    Server server = JettyServerFactory.createServer(CURRENT_DEPLOYMENT::get, List.of());
    LocalConnector connector =
        new LocalConnector(
            server, null, null, null, 0, JettyServerFactory.createHttpConnectionFactory());
    server.addConnector(connector);
    LifeCycle.start(server);
    return connector;
  }
}
