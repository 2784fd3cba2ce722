package lockstep.support.host;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Serves a fixed list of style sheets and scripts from the class path. */
public final class ClasspathResourceHandler extends Handler.Abstract {
  private final Class<?> anchor;
  private final Map<String, String> resources;

  /**
   * Creates a handler for a fixed set of paths.
   *
   * @param anchor the class that resource names are resolved against
   * @param resources resource names by request path
   */
  public ClasspathResourceHandler(Class<?> anchor, Map<String, String> resources) {
    this.anchor = anchor;
    this.resources = resources;
  }

  static ClasspathResourceHandler createForPageLayout() {
    return new ClasspathResourceHandler(
        ClasspathResourceHandler.class,
        Map.of(
            "/frame/pico.css",
            "/META-INF/resources/webjars/picocss__pico/2.1.1/css/pico.min.css",
            "/frame/palette.css",
            "palette.css",
            "/frame/frame.css",
            "frame.css",
            "/frame/submit-guard.js",
            "submit-guard.js",
            "/frame/theme.js",
            "theme.js"));
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    String resource = resources.get(Request.getPathInContext(request));
    if (resource == null) {
      return false;
    }
    String contentType = resource.endsWith(".css") ? "text/css" : "text/javascript";
    response
        .getHeaders()
        .put(HttpHeader.CONTENT_TYPE, contentType + ";charset=UTF-8")
        .put(HttpHeader.CACHE_CONTROL, "max-age=60");
    try (InputStream content = anchor.getResourceAsStream(resource)) {
      response.write(true, ByteBuffer.wrap(content.readAllBytes()), callback);
    }
    return true;
  }
}
