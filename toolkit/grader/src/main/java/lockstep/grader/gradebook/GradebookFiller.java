package lockstep.grader.gradebook;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import lockstep.grader.csv.DecimalNumbers;
import lockstep.grader.model.StudentGrade;

/** Decides for each grade whether it may be written to its cell, and collects those that may. */
final class GradebookFiller {
  // Blackboard exports these texts for an attempt that has no grade.
  private static final String UNGRADED_CELL_REGEX = "(?i)-?|needs (grading|marking)|in progress";

  private final Gradebook gradebook;
  private final int maxCoursePoints;
  private final Map<String, Set<BigDecimal>> writtenBefore;
  private final Consumer<String> noteConsumer;
  private final Map<GradebookEntry, BigDecimal> valuesByEntry = new HashMap<>();
  private final Map<String, BigDecimal> valuesById = new TreeMap<>();

  GradebookFiller(
      Gradebook gradebook,
      int maxCoursePoints,
      Map<String, Set<BigDecimal>> writtenBefore,
      Consumer<String> noteConsumer) {
    this.gradebook = gradebook;
    this.maxCoursePoints = maxCoursePoints;
    this.writtenBefore = writtenBefore;
    this.noteConsumer = noteConsumer;
  }

  void addGrade(StudentGrade grade, GradebookEntry entry) {
    Optional<BigDecimal> currentValue =
        DecimalNumbers.parseNumber(
            entry.currentGrade().replaceFirst("(?i)^needs (?:grading|marking) ?\\((.*)\\)$", "$1"));
    boolean isOwnValue =
        writtenBefore.getOrDefault(grade.id(), Set.of()).stream()
            .anyMatch(value -> isEqual(currentValue, value));
    BigDecimal points = grade.points();
    if (points == null) {
      if (isOwnValue) {
        noteConsumer.accept(
            "The gradebook still has %s from an earlier run for %s, whose status is now %s."
                .formatted(entry.currentGrade(), grade.formatStudent(), grade.status().getLabel()));
      }
      return;
    }
    BigDecimal value = entry.scalePoints(points, maxCoursePoints).value();
    if (entry.readOnlyReason() != null) {
      reportOmittedGrade(grade, entry.readOnlyReason());
    } else if (isOwnValue || entry.currentGrade().matches(UNGRADED_CELL_REGEX)) {
      writeValue(grade, entry, value);
    } else if (isEqual(currentValue, value)) {
      // The value stays the instructor's, so that a later run does not replace it.
      return;
    } else if (gradebook.allowsReplacement()) {
      writeValue(grade, entry, value);
      noteConsumer.accept(
          "The existing grade %s of %s was replaced with %s."
              .formatted(entry.currentGrade(), grade.formatStudent(), value));
    } else {
      noteConsumer.accept(
          "The existing grade %s of %s was kept, although the result is %s. To replace it, pass --replace-grades."
              .formatted(entry.currentGrade(), grade.formatStudent(), value));
    }
  }

  void reportOmittedGrade(StudentGrade grade, String reason) {
    noteConsumer.accept(
        "The grade of %s is not in the gradebook: %s.".formatted(grade.formatStudent(), reason));
  }

  FilledGradebook createGradebook() {
    return new FilledGradebook(gradebook.exportWithValues(valuesByEntry), valuesById);
  }

  private void writeValue(StudentGrade grade, GradebookEntry entry, BigDecimal value) {
    valuesByEntry.put(entry, value);
    valuesById.put(grade.id(), value);
    if (entry.participant() != null
        && Objects.requireNonNull(grade.points()).compareTo(BigDecimal.valueOf(maxCoursePoints))
            > 0) {
      noteConsumer.accept(
          "The grade of %s was limited to %s, because Moodle rejects a grade above the maximum."
              .formatted(grade.formatStudent(), value));
    }
  }

  private static boolean isEqual(Optional<BigDecimal> currentValue, BigDecimal value) {
    return currentValue.filter(current -> current.compareTo(value) == 0).isPresent();
  }
}
