package lockstep.support.host;

import jakarta.servlet.ServletException;
import java.lang.reflect.InvocationTargetException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Pattern;
import lockstep.race.Throwables;
import lockstep.race.jdbc.SqlFormatter;

/** Describes an exception that an application did not catch. */
public record UncaughtExceptionReport(Throwable exception) {
  private static final Pattern LIBRARY_CLASS_PATTERN =
      Pattern.compile(
          "(java|javax|jdk|sun|jakarta|lockstep|gg\\.jte|com\\.sun|org\\.(h2|eclipse|apache|postgresql|mariadb|mockito|junit))\\..*");

  /**
   * Creates a report for {@code caught}, unwrapping servlet, reflection and class initialization
   * wrappers.
   */
  public static UncaughtExceptionReport of(Throwable caught) {
    return new UncaughtExceptionReport(
        Throwables.getCauseChain(caught).stream()
            .filter(cause -> !isWrapper(cause))
            .findFirst()
            .orElse(caught));
  }

  /** Returns the exception's type, its source location in the application, and its message. */
  public String formatMessage() {
    String message =
        exception instanceof SQLException
            ? SqlFormatter.getShortMessage(exception)
            : exception.getMessage();
    return exception.getClass().getSimpleName()
        + findSourceLocation().map(location -> " at " + location).orElse("")
        + (message == null ? "" : ": " + message);
  }

  private Optional<String> findSourceLocation() {
    return Throwables.getCauseChain(exception).reversed().stream()
        .map(Throwable::getStackTrace)
        .flatMap(
            stackTrace ->
                Throwables.findSourceLocations(
                    stackTrace, UncaughtExceptionReport::isApplicationFrame)
                    .stream())
        .findFirst();
  }

  private static boolean isApplicationFrame(StackTraceElement frame) {
    return !LIBRARY_CLASS_PATTERN.matcher(frame.getClassName()).matches();
  }

  private static boolean isWrapper(Throwable exception) {
    return exception instanceof ServletException
        || exception instanceof InvocationTargetException
        || exception instanceof ExceptionInInitializerError;
  }
}
