package lockstep.support.host;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A request path such as {@code /as/alice/edit}, split into the user name and the application path.
 */
record UserPath(String user, String applicationPath) {
  private static final Pattern PATH_PATTERN =
      Pattern.compile("/as/([A-Za-z0-9][\\w.-]{0,29})(/.*)?");

  static Optional<UserPath> parse(String path) {
    Matcher matcher = PATH_PATTERN.matcher(path);
    if (!matcher.matches()) {
      return Optional.empty();
    }
    String applicationPath = matcher.group(2);
    return Optional.of(
        new UserPath(matcher.group(1), applicationPath == null ? "/" : applicationPath));
  }

  String getContextPath() {
    return "/as/" + user;
  }
}
