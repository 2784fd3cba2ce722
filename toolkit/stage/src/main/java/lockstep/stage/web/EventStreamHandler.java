package lockstep.stage.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import lockstep.stage.reload.ChangeNotifier;
import lockstep.stage.reload.ChangeNotifier.Topic;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Streams server-sent events: the version of every topic on connection, then each changed version.
 */
public final class EventStreamHandler extends Handler.Abstract {
  // A disconnected client is detected only when a write fails.
  private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(15);

  private final ChangeNotifier notifier;

  public EventStreamHandler(ChangeNotifier notifier) {
    this.notifier = notifier;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback)
      throws InterruptedException {
    if (!Request.getPathInContext(request).equals("/stage/events")) {
      return false;
    }
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/event-stream");
    Map<Topic, Long> knownVersions = Map.of();
    try {
      while (true) {
        Map<Topic, Long> currentVersions = notifier.awaitChange(knownVersions, HEARTBEAT_INTERVAL);
        Content.Sink.write(
            response, false, UTF_8.encode(formatEvents(knownVersions, currentVersions)));
        knownVersions = currentVersions;
      }
    } catch (IOException disconnected) {
      callback.failed(disconnected);
      return true;
    }
  }

  private static String formatEvents(
      Map<Topic, Long> knownVersions, Map<Topic, Long> currentVersions) {
    StringBuilder events = new StringBuilder("retry: 1000\n\n");
    currentVersions.forEach(
        (topic, version) -> {
          if (!version.equals(knownVersions.get(topic))) {
            events.append(
                "data: " + topic.name().toLowerCase(Locale.ROOT) + " " + version + "\n\n");
          }
        });
    return events.toString();
  }
}
