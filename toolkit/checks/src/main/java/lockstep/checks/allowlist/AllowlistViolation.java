package lockstep.checks.allowlist;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A use of an API that the allowlist does not permit.
 *
 * @param className the internal name (with slashes) of the class that uses the API
 * @param location the source location, such as {@code PersonRDG.java:48}
 * @param api the disallowed type or member, such as {@code java.lang.System.exit}
 */
public record AllowlistViolation(String className, String location, String api) {
  private static final int MAX_REPORTED_VIOLATIONS = 5;

  /** Formats the first distinct {@code violations} as an error message for the student. */
  public static String formatMessage(List<AllowlistViolation> violations) {
    return violations.stream()
            .map(
                violation ->
                    violation.location() + " uses " + violation.api() + ", which is not allowed.")
            .distinct()
            .limit(MAX_REPORTED_VIOLATIONS)
            .collect(joining("\n"))
        + "\nAn exercise needs no files, network, processes, reflection, System.exit or database"
        + " connections of its own, so code that uses them is not run, here or at grading.";
  }
}
