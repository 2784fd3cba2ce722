package lockstep.grader.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lockstep.grader.csv.DecimalNumbers;

/**
 * The grades of one completed run, stored as {@code last-run.json}.
 *
 * @param courseVersion a hash of the checks, given code, solutions and points
 * @param exercises the ids of the graded exercises
 */
public record ClassGrades(
    int format,
    String courseVersion,
    List<String> exercises,
    int maxPoints,
    @JsonProperty("marks") List<StudentGrade> grades) {

  public List<StudentGrade> filterByStatus(GradingStatus status) {
    return grades.stream().filter(grade -> grade.status() == status).toList();
  }

  public List<StudentGrade> filterLate() {
    return grades.stream().filter(grade -> grade.lateness() != null).toList();
  }

  /** Returns one line, with the reason, for each grade that differs from {@code previousRun}. */
  public List<String> describeChangesSince(ClassGrades previousRun) {
    Map<String, StudentGrade> previousById = new TreeMap<>();
    previousRun.grades.forEach(grade -> previousById.put(grade.id(), grade));
    List<String> descriptions = new ArrayList<>();
    for (StudentGrade current : grades) {
      StudentGrade previous = previousById.remove(current.id());
      if (previous == null) {
        descriptions.add(
            "%s: %s (new in this run)".formatted(current.formatStudent(), current.formatResult()));
      } else if (!previous.formatResult().equals(current.formatResult())
          || !describeExerciseChanges(previous, current).isEmpty()) {
        descriptions.add(
            "%s: %s -> %s%s, because %s"
                .formatted(
                    current.formatStudent(),
                    previous.formatResult(),
                    current.formatResult(),
                    describeExerciseChanges(previous, current),
                    explainChange(previousRun, previous, current)));
      } else if (current.overrides().stream()
              .anyMatch(override -> override.kind() == OverrideKind.POINTS)
          && !previous.sourceDigest().equals(current.sourceDigest())) {
        descriptions.add(
            "%s: still %s with an override, although the submission changed"
                .formatted(current.formatStudent(), current.formatResult()));
      }
    }
    previousById
        .values()
        .forEach(
            previous ->
                descriptions.add(
                    "%s: had %s, and was removed"
                        .formatted(previous.formatStudent(), previous.formatResult())));
    return descriptions;
  }

  private String describeExerciseChanges(StudentGrade previous, StudentGrade current) {
    String changes =
        exercises.stream()
            .filter(
                id ->
                    previous.exercisePoints().containsKey(id)
                        && current.exercisePoints().containsKey(id))
            .filter(id -> !previous.formatPoints(id).equals(current.formatPoints(id)))
            .map(
                id ->
                    "%s: %s -> %s"
                        .formatted(id, previous.formatPoints(id), current.formatPoints(id)))
            .collect(joining(", "));
    return changes.isEmpty() ? "" : " (" + changes + ")";
  }

  private String explainChange(
      ClassGrades previousRun, StudentGrade previous, StudentGrade current) {
    List<String> reasons = new ArrayList<>();
    if (!current.cause().isEmpty()) {
      return "of this: " + current.cause();
    }
    if (!previous.sourceDigest().equals(current.sourceDigest())
        && previous.status() != GradingStatus.ERROR) {
      reasons.add("the submission changed");
    }
    if (!previousRun.courseVersion.equals(courseVersion)) {
      reasons.add("the course's checks or points changed");
    }
    current.overrides().stream()
        .filter(
            override ->
                override.kind() != OverrideKind.COMMENT && !previous.overrides().contains(override))
        .forEach(override -> reasons.add("of an override, " + override.formatDescription()));
    if (previous.overrides().stream()
        .anyMatch(override -> isRemoved(override, previous, current))) {
      reasons.add("an override was removed");
    }
    if (!formatPenalty(previous).equals(formatPenalty(current))) {
      reasons.add(
          "the late penalty changed from %s to %s"
              .formatted(formatPenalty(previous), formatPenalty(current)));
    }
    if (reasons.isEmpty()) {
      return previous.cause().isEmpty()
          ? "the checks ran again with a different result"
          : "this no longer applies: " + previous.cause();
    }
    return String.join(" and ", reasons);
  }

  /** An override that a new one of the same kind replaces was edited, not removed. */
  private static boolean isRemoved(
      GradeOverride override, StudentGrade previous, StudentGrade current) {
    return override.kind() != OverrideKind.COMMENT
        && !current.overrides().contains(override)
        && current.overrides().stream()
            .noneMatch(
                other ->
                    other.matches(override.exercise(), override.kind())
                        && !previous.overrides().contains(other));
  }

  private static String formatPenalty(StudentGrade grade) {
    Lateness lateness = grade.lateness();
    return lateness == null ? "0" : DecimalNumbers.formatNumber(lateness.penalty());
  }
}
