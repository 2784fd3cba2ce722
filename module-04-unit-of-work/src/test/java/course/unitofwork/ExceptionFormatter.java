package course.unitofwork;

import org.jspecify.annotations.Nullable;

/** Formats exceptions for assertion messages. */
final class ExceptionFormatter {
  private ExceptionFormatter() {}

  /** Returns the type and the first line of the message, or "no exception" for null. */
  static String formatException(@Nullable Throwable thrown) {
    if (thrown == null) {
      return "no exception";
    }
    String firstLine = String.valueOf(thrown.getMessage()).lines().findFirst().orElse("");
    return "%s (%s)"
        .formatted(thrown.getClass().getSimpleName(), firstLine.replace("; SQL statement:", ""));
  }
}
