package lockstep.support.host;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.security.Principal;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request wrapper that reports the user from the path as the remote user, with that user's
 * context path.
 */
final class UserRequest extends HttpServletRequestWrapper {
  private final UserPath path;
  private final RouteTable.RouteMatch match;
  private final Map<String, String[]> parameters;

  UserRequest(
      HttpServletRequest request,
      UserPath path,
      RouteTable.RouteMatch match,
      Map<String, String[]> parameters) {
    super(request);
    this.path = path;
    this.match = match;
    this.parameters = parameters;
  }

  @Override
  public String getRemoteUser() {
    return path.user();
  }

  @Override
  public Principal getUserPrincipal() {
    return path::user;
  }

  @Override
  public String getContextPath() {
    return path.getContextPath();
  }

  @Override
  public String getServletPath() {
    return match.servletPath();
  }

  @Override
  public @Nullable String getPathInfo() {
    return match.pathInfo();
  }

  @Override
  public @Nullable String getParameter(String name) {
    String[] values = parameters.get(name);
    return values == null ? null : values[0];
  }

  @Override
  public String @Nullable [] getParameterValues(String name) {
    return parameters.get(name);
  }

  @Override
  public Enumeration<String> getParameterNames() {
    return Collections.enumeration(parameters.keySet());
  }

  @Override
  public Map<String, String[]> getParameterMap() {
    return parameters;
  }
}
