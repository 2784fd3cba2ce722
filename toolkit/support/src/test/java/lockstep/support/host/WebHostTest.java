package lockstep.support.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.sql.SQLException;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.support.ManualClock;
import org.junit.jupiter.api.Test;

class WebHostTest {
  @Test
  void nextRequestUsesNewDeployment() throws IOException {
    try (WebHost host = WebHost.start(0)) {
      host.setDeployment(createDeployment("old"));
      assertThat(fetchBody(host.getUserUri("alice"))).isEqualTo("old");

      host.setDeployment(createDeployment("new"));
      assertThat(fetchBody(host.getUserUri("alice"))).isEqualTo("new");
    }
  }

  @Test
  void servesStyleSheetFromClasspath() throws IOException {
    try (WebHost host = WebHost.start(0)) {
      assertThat(fetchBody(host.getBaseUri().resolve("frame/pico.css")))
          .contains("--pico-font-size");
    }
  }

  @Test
  void errorNamesPortInUse() throws IOException {
    try (WebHost first = WebHost.start(0)) {
      int port = first.getBaseUri().getPort();

      assertThatIOException()
          .isThrownBy(() -> WebHost.start(port))
          .withMessageStartingWith("Port " + port + " is in use");
    }
  }

  private static ApplicationDeployment createDeployment(String responseBody) {
    return ApplicationDeployment.of(
        (routes, dataSource, clock) ->
            routes.get("/", (request, response) -> response.getWriter().write(responseBody)),
        new ConnectionSource(
            () -> {
              throw new SQLException("This application has no database");
            }),
        new ManualClock());
  }

  private static String fetchBody(URI uri) throws IOException {
    try (InputStream in = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
