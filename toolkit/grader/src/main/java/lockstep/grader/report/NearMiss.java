package lockstep.grader.report;

import java.util.List;
import java.util.Optional;
import lockstep.grader.model.CheckRecord;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.model.StudentRecord;

/**
 * A graded submission that lost points to a compile error or to a single failed check.
 *
 * @param exerciseId the first exercise that is affected
 */
public record NearMiss(StudentGrade grade, String exerciseId, String description, int lostPoints) {

  /** Ignores what an override covers, because the instructor has already seen it. */
  static Optional<NearMiss> findIn(StudentRecord studentRecord) {
    StudentGrade grade = studentRecord.grade();
    if (grade.points() == null || grade.isOverridden(GradeOverride.TOTAL)) {
      return Optional.empty();
    }
    List<ExerciseGrade> exercises =
        studentRecord.result().exercises().stream()
            .filter(
                exercise -> !grade.hasFullPoints(exercise) && !grade.isOverridden(exercise.id()))
            .toList();
    List<ExerciseGrade> uncompilable =
        exercises.stream().filter(exercise -> exercise.getCountedRun().hasBuildError()).toList();
    if (!uncompilable.isEmpty()) {
      String firstLine =
          uncompilable.getFirst().studentRun().problem().lines().findFirst().orElse("");
      return Optional.of(of(grade, uncompilable, "does not compile: " + firstLine));
    }
    List<ExerciseGrade> failed =
        exercises.stream().filter(exercise -> !getFailedChecks(exercise).isEmpty()).toList();
    return failed.size() == 1 && getFailedChecks(failed.getFirst()).size() == 1
        ? Optional.of(
            of(
                grade,
                failed,
                "one failed check: " + getFailedChecks(failed.getFirst()).getFirst().name()))
        : Optional.empty();
  }

  private static NearMiss of(
      StudentGrade grade, List<ExerciseGrade> exercises, String description) {
    return new NearMiss(
        grade,
        exercises.getFirst().id(),
        description,
        exercises.stream().mapToInt(exercise -> exercise.maxPoints() - exercise.points()).sum());
  }

  private static List<CheckRecord> getFailedChecks(ExerciseGrade exercise) {
    return exercise.getCountedRun().checks().stream()
        .filter(CheckRecord::isConclusiveFailure)
        .toList();
  }
}
