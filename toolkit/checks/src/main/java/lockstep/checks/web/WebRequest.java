package lockstep.checks.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import lockstep.support.page.Redirect;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.util.BufferUtil;

/** An HTTP request that has not been sent yet. */
public final class WebRequest {
  private final UnaryOperator<byte[]> transport;
  private final HttpTester.Request message = HttpTester.newRequest();

  WebRequest(UnaryOperator<byte[]> transport, String method, String target) {
    this.transport = transport;
    message.setMethod(method);
    message.setURI(target);
    message.put("Host", "localhost");
    message.put("Connection", "close");
  }

  /** Sets a header. */
  public WebRequest header(String name, String value) {
    message.put(name, value);
    return this;
  }

  /** Sets the body, which is sent as UTF-8. */
  public WebRequest body(String contentType, String content) {
    message.setContent(content.getBytes(UTF_8));
    return header("Content-Type", contentType);
  }

  /** Sends the request. A redirect is returned, not followed. */
  public WebPage send() {
    ByteBuffer responseBytes =
        ByteBuffer.wrap(transport.apply(BufferUtil.toArray(message.generate())));
    HttpTester.Response response =
        message.getMethod().equals("HEAD")
            ? HttpTester.parseHeadResponse(BufferUtil.toString(responseBytes))
            : HttpTester.parseResponse(responseBytes);
    if (response == null || response.isEarlyEOF()) {
      throw new AssertionError(this + " failed after part of its response had been sent.");
    }
    return new WebPage(this, response);
  }

  WebRequest setFields(List<Map.Entry<String, String>> fields) {
    String encoded =
        fields.stream()
            .map(field -> encodeUrl(field.getKey()) + "=" + encodeUrl(field.getValue()))
            .collect(joining("&"));
    if (message.getMethod().equals("GET")) {
      message.setURI(URI.create(message.getURI()).getRawPath() + "?" + encoded);
      return this;
    }
    return body("application/x-www-form-urlencoded", encoded);
  }

  /** Creates the request for {@code href}, resolved against the URI of this request. */
  WebRequest createFollowUpRequest(String method, String href) {
    String currentUri = message.getURI();
    URI target = URI.create(currentUri).resolve(href.isEmpty() ? currentUri : href);
    String query = target.getRawQuery();
    return new WebRequest(
        transport, method, target.getRawPath() + (query == null ? "" : "?" + query));
  }

  @Override
  public String toString() {
    return message.getMethod() + " " + Redirect.withoutNotice(message.getURI());
  }

  private static String encodeUrl(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
