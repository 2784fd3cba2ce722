package lockstep.support.host;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.SizeLimitHandler;
import org.eclipse.jetty.util.Callback;

/**
 * Rejects cross-origin requests and limits the request size. There is no authentication, so any
 * site open in the same browser could otherwise send requests.
 */
final class SameOriginHandler extends SizeLimitHandler {
  private static final Set<String> LOOPBACK_HOSTS = Set.of("localhost", "127.0.0.1", "[::1]");
  private static final Set<String> CROSS_ORIGIN_FETCH_SITES = Set.of("cross-site", "same-site");

  private final Handler delegate;

  SameOriginHandler(Handler delegate) {
    super(RequestParameterParser.MAX_BODY_BYTES, -1);
    this.delegate = delegate;
    setHandler(delegate);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    Optional<String> rejectionReason = findRejectionReason(request);
    if (rejectionReason.isPresent()) {
      Response.writeError(
          request, response, callback, HttpStatus.FORBIDDEN_403, rejectionReason.get());
      return true;
    }
    response
        .getHeaders()
        .put("Content-Security-Policy", "frame-ancestors 'self'")
        .put("X-Content-Type-Options", "nosniff")
        .put(HttpHeader.CACHE_CONTROL, "no-store");
    // RequestParameterParser applies the same size limit to application forms, and its error names
    // the field.
    boolean isApplicationForm =
        RequestParameterParser.isFormContentType(request.getHeaders().get(HttpHeader.CONTENT_TYPE))
            && UserPath.parse(Request.getPathInContext(request)).isPresent();
    return isApplicationForm
        ? delegate.handle(request, response, callback)
        : super.handle(request, response, callback);
  }

  private static Optional<String> findRejectionReason(Request request) {
    HttpFields headers = request.getHeaders();
    if (!LOOPBACK_HOSTS.contains(Request.getServerName(request).toLowerCase(Locale.ROOT))) {
      return Optional.of(
          "The Host header must be localhost or 127.0.0.1, but was "
              + Request.getServerName(request)
              + ".");
    }
    String origin = headers.get(HttpHeader.ORIGIN);
    if (origin != null && !origin.equalsIgnoreCase("http://" + headers.get(HttpHeader.HOST))) {
      return Optional.of("Cross-origin request rejected: the Origin header is " + origin + ".");
    }
    // An image request has no Origin header, and a GET can acquire a lock. Only top-level
    // navigation from another site is allowed.
    String fetchSite = headers.get("Sec-Fetch-Site");
    if (fetchSite != null
        && CROSS_ORIGIN_FETCH_SITES.contains(fetchSite)
        && !headers.contains("Sec-Fetch-Dest", "document")) {
      return Optional.of("Another site may link to this page, but not embed it.");
    }
    return Optional.empty();
  }
}
