package lockstep.grader.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import lockstep.grader.model.CheckRecord;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.model.SubmissionResult;

/** Accumulates the number of students who passed and failed each check. */
public final class PassRates {
  private final Map<String, Map<String, CheckPassRate>> ratesByExercise = new LinkedHashMap<>();
  private int gradedCount;

  /** The counts for one check, taken from each student's counted run. */
  public record CheckPassRate(
      String name, int step, boolean hidden, int passedCount, int failedCount) {
    CheckPassRate addCounts(CheckPassRate other) {
      return new CheckPassRate(
          name, step, hidden, passedCount + other.passedCount, failedCount + other.failedCount);
    }
  }

  /** A check with the exercise that it belongs to. */
  public record RankedCheck(String exerciseId, CheckPassRate rate) {}

  PassRates(List<StudentRecord> records) {
    records.forEach(studentRecord -> addResult(studentRecord.result()));
  }

  /** Returns up to {@code maxCount} checks, those that the most students failed first. */
  public List<RankedCheck> rankFailedChecks(int maxCount) {
    return ratesByExercise.entrySet().stream()
        .flatMap(
            entry ->
                entry.getValue().values().stream()
                    .map(rate -> new RankedCheck(entry.getKey(), rate)))
        .filter(check -> check.rate().failedCount() > 0)
        .sorted(Comparator.comparingInt(check -> -check.rate().failedCount()))
        .limit(maxCount)
        .toList();
  }

  private void addResult(SubmissionResult result) {
    if (result.status() != GradingStatus.GRADED) {
      return;
    }
    gradedCount++;
    for (ExerciseGrade exercise : result.exercises()) {
      Map<String, CheckPassRate> rates =
          ratesByExercise.computeIfAbsent(exercise.id(), id -> new LinkedHashMap<>());
      for (CheckRecord check : exercise.getCountedRun().checks()) {
        CheckPassRate studentRate =
            new CheckPassRate(
                check.name(),
                check.step(),
                check.hidden(),
                check.isPassed() ? 1 : 0,
                check.isConclusiveFailure() ? 1 : 0);
        rates.merge(
            check.hidden() + " " + check.step() + " " + check.name(),
            studentRate,
            CheckPassRate::addCounts);
      }
    }
  }

  public List<CheckPassRate> getStepRates(ExerciseDefinition exercise, ExerciseStep step) {
    return ratesByExercise.getOrDefault(exercise.id(), Map.of()).values().stream()
        .filter(rate -> rate.step() == step.number())
        .toList();
  }

  /** Returns {@code count} as a percentage of the graded submissions, rounded down. */
  public int toPercent(int count) {
    return gradedCount == 0 ? 0 : count * 100 / gradedCount;
  }
}
