package lockstep.checks.web;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import lockstep.support.host.ApplicationDeployment;
import lockstep.support.host.WebHost;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to one server shared by the JVM. Checks run sequentially, so each request can set
 * its own deployment.
 */
final class LoopbackTransport {
  private static @Nullable WebHost sharedHost;

  private LoopbackTransport() {}

  static byte[] sendRequest(ApplicationDeployment deployment, byte[] request) {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      WebHost host = getOrStartHost();
      URI address = host.getBaseUri();
      host.setDeployment(deployment);
      try {
        socket.connect(new InetSocketAddress(address.getHost(), address.getPort()));
        socket.getOutputStream().write(request);
        return socket.getInputStream().readAllBytes();
      } finally {
        host.clearDeployment();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static synchronized WebHost getOrStartHost() throws IOException {
    if (sharedHost == null) {
      sharedHost = WebHost.start(0);
    }
    return sharedHost;
  }
}
