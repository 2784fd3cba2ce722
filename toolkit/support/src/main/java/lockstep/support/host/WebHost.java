package lockstep.support.host;

import java.io.IOException;
import java.net.BindException;
import java.net.URI;
import java.util.List;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP server on the loopback address that serves one application to all users, under {@code
 * /as/<user>/}. Each request runs on a new daemon thread.
 */
public final class WebHost implements AutoCloseable {
  private static final String LOOPBACK_ADDRESS = "127.0.0.1";

  private final Server server;
  private final ServerConnector connector;
  private volatile @Nullable ApplicationDeployment currentDeployment;

  private WebHost(int port, List<Handler> additionalHandlers) {
    server = JettyServerFactory.createServer(() -> currentDeployment, additionalHandlers);
    connector = new ServerConnector(server, 0, 1, JettyServerFactory.createHttpConnectionFactory());
    connector.setHost(LOOPBACK_ADDRESS);
    connector.setPort(port);
    // No idle timeout, because a request may be suspended at a breakpoint.
    connector.setIdleTimeout(0);
    server.addConnector(connector);
  }

  /**
   * Starts a server without a deployment.
   *
   * @param port the TCP port, or 0 for any free port
   * @param additionalHandlers handlers for paths outside {@code /as/} and {@code /frame/}; the same
   *     Host, Origin and size checks apply to them
   * @throws IOException if {@code port} is out of range or cannot be bound; the message is for the
   *     user
   */
  public static WebHost start(int port, Handler... additionalHandlers) throws IOException {
    if (port < 0 || port > 65_535) {
      throw new IOException("Port " + port + " is out of range. Choose a port from 1024 to 65535.");
    }
    WebHost host = new WebHost(port, List.of(additionalHandlers));
    try {
      host.connector.open();
    } catch (IOException e) {
      if (e.getCause() instanceof BindException) {
        throw new IOException(
            "Port "
                + port
                + " is in use or reserved. Stop the program that uses it, or choose another port.",
            e);
      }
      throw e;
    }
    LifeCycle.start(host.server);
    return host;
  }

  /**
   * Serves {@code deployment} from the next request on. Requests in progress keep the previous
   * deployment.
   */
  public void setDeployment(ApplicationDeployment deployment) {
    currentDeployment = deployment;
  }

  /** Removes the deployment. Requests get status 503 until another is set. */
  public void clearDeployment() {
    currentDeployment = null;
  }

  /** Returns the server's root URI, such as {@code http://127.0.0.1:8080/}. */
  public URI getBaseUri() {
    return URI.create("http://" + LOOPBACK_ADDRESS + ":" + connector.getLocalPort() + "/");
  }

  /** Returns the URI of the start page of {@code user}. */
  public URI getUserUri(String user) {
    return getBaseUri().resolve("as/" + user + "/");
  }

  @Override
  public void close() {
    clearDeployment();
    LifeCycle.stop(server);
  }
}
