package lockstep.race;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import lockstep.race.internal.classloading.ClassLoaderPool;
import lockstep.race.jdbc.SqlFormatter;

/** Inspects and formats exceptions for failure messages. */
public final class Throwables {
  private static final int MAX_CHAIN_LENGTH = 20;

  private Throwables() {}

  /** Returns the type and the message of the exception and of its root cause. */
  public static String formatWithRootCause(Throwable failure) {
    List<Throwable> causes = getCauseChain(failure);
    String description = formatTypeAndMessage(failure);
    Throwable root = causes.getLast();
    return causes.size() > 1 && !description.contains(SqlFormatter.getShortMessage(root))
        ? description + ", caused by " + formatTypeAndMessage(root)
        : description;
  }

  /** Returns the exception and then its causes. DbUtils chains a cause as the "next" exception. */
  public static List<Throwable> getCauseChain(Throwable failure) {
    List<Throwable> chain = new ArrayList<>();
    Throwable link = failure;
    while (link != null && chain.size() < MAX_CHAIN_LENGTH) {
      chain.add(link);
      link =
          link instanceof SQLException sql && sql.getNextException() != null
              ? sql.getNextException()
              : link.getCause();
    }
    return chain;
  }

  /** Returns whether the cause chain has a rollback for a deadlock or a write conflict. */
  public static boolean isDeadlock(Throwable failure) {
    return getCauseChain(failure).stream()
        .anyMatch(cause -> cause instanceof SQLException sql && SqlFormatter.isDeadlock(sql));
  }

  /** Returns the simple class name, or "SQLException" for a driver's subclass of it. */
  public static String getTypeName(Throwable failure) {
    return failure instanceof SQLException
            && !failure.getClass().getName().startsWith("java.")
            && !ClassLoaderPool.isApplicationCode(failure.getClass())
        ? "SQLException"
        : failure.getClass().getSimpleName();
  }

  /**
   * Returns the source locations of the matching frames, innermost first, each in the form {@code
   * PersonRDG.java:48}. Frames without a file name or a line number are skipped.
   */
  public static List<String> findSourceLocations(
      StackTraceElement[] stack, Predicate<StackTraceElement> filter) {
    return Arrays.stream(stack)
        .filter(frame -> frame.getFileName() != null && frame.getLineNumber() > 0)
        .filter(filter)
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .toList();
  }

  /** Returns the type and the first line of the message, without any SQL. */
  public static String formatTypeAndMessage(Throwable failure) {
    return getTypeName(failure)
        + (failure.getMessage() == null ? "" : ": " + SqlFormatter.getShortMessage(failure));
  }
}
