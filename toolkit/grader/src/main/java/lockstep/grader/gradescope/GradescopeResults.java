package lockstep.grader.gradescope;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lockstep.grader.model.CheckRecord;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.ExerciseRun;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.SubmissionResult;

/**
 * Builds Gradescope's {@code results.json}. Until grades are published, nothing that a student sees
 * depends on a hidden check.
 */
final class GradescopeResults {
  private static final String VISIBLE = "visible";
  private static final String AFTER_PUBLISHED = "after_published";
  private static final String HIDDEN = "hidden";

  private GradescopeResults() {}

  static Map<String, Object> of(SubmissionResult result) {
    if (result.status() != GradingStatus.GRADED) {
      return result.exercises().isEmpty() ? createUngraded(result.cause()) : createReview(result);
    }
    List<Map<String, Object>> tests = new ArrayList<>();
    for (ExerciseGrade exercise : result.exercises()) {
      exercise.steps().forEach(step -> tests.add(createPublicChecksTest(exercise, step)));
    }
    for (ExerciseGrade exercise : result.exercises()) {
      exercise.steps().forEach(step -> tests.add(createPointsTest(exercise, step)));
    }
    String output =
        "These are the public checks. Points and hidden checks appear when grades are published.";
    return createDocument(
        result.getPoints(),
        Stream.concat(Stream.of(output), result.repairs().stream()).collect(joining("\n")),
        tests);
  }

  /** Gradescope requires a score, so the output states that the score of 0 is not a grade. */
  static Map<String, Object> createUngraded(String cause) {
    return createUngraded(cause, List.of());
  }

  private static Map<String, Object> createUngraded(
      String cause, List<Map<String, Object>> staffTests) {
    String output = "NOT MARKED. The score of 0 is a placeholder, not a grade.\n" + cause;
    List<Map<String, Object>> tests = new ArrayList<>(staffTests);
    tests.addFirst(createTest("NOT MARKED", false, output, VISIBLE));
    return createDocument(0, output, tests);
  }

  /**
   * The review reason has points and may quote a hidden check or a run with solutions, so only
   * staff can read it.
   */
  private static Map<String, Object> createReview(SubmissionResult result) {
    String publicChecks =
        result.exercises().stream()
            .flatMap(exercise -> exercise.studentRun().checks().stream())
            .filter(check -> check.isIncomplete() && !check.hidden())
            .map(check -> "\n\n" + formatFailure(check))
            .collect(joining());
    String buildErrors =
        result.exercises().stream()
            .map(ExerciseGrade::studentRun)
            .filter(ExerciseRun::hasBuildError)
            .map(run -> "\n\n" + run.problem())
            .distinct()
            .collect(joining());
    String advice =
        buildErrors.isEmpty()
            ? ""
            : "\nYour code does not compile with the course's given code, which replaces any edited copy. Fix this and submit again.";
    return createUngraded(
        "This submission needs manual grading." + publicChecks + advice + buildErrors,
        List.of(createTest("Review reason", false, result.cause(), HIDDEN)));
  }

  private static String formatFailure(CheckRecord check) {
    return formatOutcome(check) + "  " + check.name() + "\n\n" + check.formatForStudent();
  }

  private static String formatOutcome(CheckRecord check) {
    if (!check.wasRun()) {
      return "not run";
    }
    return check.isPassed() ? "passed" : check.isIncomplete() ? "INCOMPLETE" : "FAILED";
  }

  private static Map<String, Object> createPublicChecksTest(
      ExerciseGrade exercise, ExerciseGrade.StepGrade step) {
    ExerciseRun solutionRun = exercise.solutionRun();
    boolean passed = passesPublicChecks(exercise.studentRun(), step.number());
    String output = "";
    if (!passed && solutionRun != null && passesPublicChecks(solutionRun, step.number())) {
      passed = true;
      output =
          "Passes with the course's solutions instead of your code for "
              + String.join(", ", exercise.prerequisiteIds())
              + ".";
    } else if (!passed) {
      output =
          exercise.studentRun().problem()
              + exercise.studentRun().getStepChecks(step.number()).stream()
                  .filter(check -> !check.hidden() && check.wasRun() && !check.isPassed())
                  .map(GradescopeResults::formatFailure)
                  .collect(joining("\n\n"));
    }
    return createTest(
        exercise.id() + " " + exercise.title() + ": " + step.title(), passed, output, VISIBLE);
  }

  private static Map<String, Object> createPointsTest(
      ExerciseGrade exercise, ExerciseGrade.StepGrade step) {
    String checks =
        exercise.getCountedRun().getStepChecks(step.number()).stream()
            .map(
                check ->
                    "%-8s ".formatted(formatOutcome(check))
                        + check.name()
                        + (check.hidden() ? " (hidden)" : ""))
            .collect(joining("\n"));
    Map<String, Object> test =
        createTest(
            "Points for " + exercise.id() + ": " + step.title(),
            step.passed(),
            checks,
            AFTER_PUBLISHED);
    test.putAll(
        Map.of(
            "score",
            step.getPoints(),
            "max_score",
            step.maxPoints(),
            "tags",
            List.of(exercise.id())));
    return test;
  }

  private static boolean passesPublicChecks(ExerciseRun run, int stepNumber) {
    List<CheckRecord> checks =
        run.getStepChecks(stepNumber).stream().filter(check -> !check.hidden()).toList();
    return !checks.isEmpty() && checks.stream().allMatch(CheckRecord::isPassed);
  }

  private static Map<String, Object> createTest(
      String name, boolean passed, String output, String visibility) {
    return new TreeMap<>(
        Map.of(
            "name",
            name,
            "status",
            passed ? "passed" : "failed",
            "output",
            output,
            "visibility",
            visibility));
  }

  private static Map<String, Object> createDocument(
      int score, String output, List<Map<String, Object>> tests) {
    Map<String, Object> document =
        new TreeMap<>(
            Map.of(
                "score",
                score,
                "output",
                output,
                "tests",
                tests,
                "visibility",
                VISIBLE,
                "stdout_visibility",
                HIDDEN));
    // Gradescope's default for these fields is HTML.
    Stream.of("output_format", "test_output_format", "test_name_format")
        .forEach(format -> document.put(format, "text"));
    return document;
  }
}
