package lockstep.support.page;

import jakarta.servlet.http.HttpServletRequest;

/**
 * The rendering context of a page: the current user and that user's context path.
 *
 * @param user the user name, or the empty string on a page outside {@code /as/<user>/}
 * @param base the context path that every link starts with, such as {@code /as/alice}
 */
public record Visitor(String user, String base) {

  static Visitor of(HttpServletRequest request) {
    return new Visitor(request.getRemoteUser(), request.getContextPath());
  }
}
