package lockstep.checks.web;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The HTTP client of one user of a {@link WebTestServer}. Paths are route paths, such as {@code
 * /edit?id=7}.
 */
public final class WebTestClient {
  private final String contextPath;
  private final UnaryOperator<byte[]> transport;

  WebTestClient(String contextPath, UnaryOperator<byte[]> transport) {
    this.contextPath = contextPath;
    this.transport = transport;
  }

  /** Sends a GET request for {@code path} and follows redirects. */
  public WebPage openPage(String path) {
    return createRequest("GET", path).send().followRedirects();
  }

  /** Posts {@code fields} to {@code path} without opening a form first, and follows redirects. */
  public WebPage postForm(String path, Map<String, ?> fields) {
    // Sorted, because the iteration order of Map.of differs between JVM runs.
    List<Map.Entry<String, String>> sorted =
        fields.entrySet().stream()
            .map(field -> Map.entry(field.getKey(), String.valueOf(field.getValue())))
            .sorted(Map.Entry.comparingByKey())
            .toList();
    return createRequest("POST", path).setFields(sorted).send().followRedirects();
  }

  /** Creates an unsent request, on which the caller can set headers and a body. */
  public WebRequest createRequest(String method, String path) {
    return new WebRequest(transport, method, contextPath + path);
  }
}
