package lockstep.support.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An HTTP redirect after a POST (Post/Redirect/Get), so that reloading the page does not repeat the
 * POST.
 */
public final class Redirect {
  // There is no session, so a notice is passed in the query string of the next request.
  private static final String KIND_PARAMETER = "notice.kind";
  private static final String TEXT_PARAMETER = "notice.text";
  private static final int MAX_NOTICE_LENGTH = 300;

  private final String path;

  private Redirect(String path) {
    this.path = path;
  }

  /**
   * Returns a redirect to {@code path}, a route path with an optional query, such as {@code
   * /edit?id=7}.
   */
  public static Redirect to(String path) {
    return new Redirect(path);
  }

  /**
   * Returns a redirect whose target page shows {@code notice}. The text is truncated to 300
   * characters to fit in the URL.
   */
  public Redirect with(Notice notice) {
    String text = notice.text();
    if (text.length() > MAX_NOTICE_LENGTH) {
      text = text.substring(0, MAX_NOTICE_LENGTH - 1) + "…";
    }
    String query =
        KIND_PARAMETER
            + "="
            + notice.kind()
            + "&"
            + TEXT_PARAMETER
            + "="
            + URLEncoder.encode(text, UTF_8);
    return new Redirect(path + (path.contains("?") ? "&" : "?") + query);
  }

  /**
   * Sets status 303 and the Location header. Unlike {@code sendRedirect}, it does not commit the
   * response, so a filter can still replace it.
   */
  public void send(HttpServletRequest request, HttpServletResponse response) {
    response.setStatus(HttpServletResponse.SC_SEE_OTHER);
    response.setHeader("Location", request.getContextPath() + path);
  }

  /** Returns {@code url} without the query parameters that {@link #with} appends. */
  public static String withoutNotice(String url) {
    return url.replaceFirst("[?&]" + Pattern.quote(KIND_PARAMETER) + "=.*", "");
  }

  static Optional<Notice> readNotice(HttpServletRequest request) {
    String text = request.getParameter(TEXT_PARAMETER);
    if (text == null) {
      return Optional.empty();
    }
    return Arrays.stream(Notice.Kind.values())
        .filter(kind -> kind.name().equals(request.getParameter(KIND_PARAMETER)))
        .findFirst()
        .map(kind -> new Notice(kind, text));
  }
}
