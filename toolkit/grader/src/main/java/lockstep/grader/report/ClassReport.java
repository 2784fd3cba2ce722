package lockstep.grader.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lockstep.grader.execution.Assignment;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.overrides.LatePolicy;
import lockstep.grader.store.StoredSubmission;
import lockstep.io.FormatVersion;

/**
 * Everything that a run knows about a class.
 *
 * @param records one for each student, sorted by id
 * @param submissions by student id; a student who submitted nothing has no entry
 * @param inputDescription the layout of the download, such as "a Canvas download"
 */
public record ClassReport(
    Assignment assignment,
    List<StudentRecord> records,
    Map<String, StoredSubmission> submissions,
    LatePolicy latePolicy,
    String inputDescription,
    List<IdenticalCodeFinder.IdenticalCode> identicalCode) {

  public ClassGrades toClassGrades() {
    return new ClassGrades(
        FormatVersion.CURRENT,
        assignment.getVersion(),
        assignment.getExerciseIds(),
        assignment.getMaxPoints(),
        records.stream().map(StudentRecord::grade).toList());
  }

  /** Returns the near misses, those that cost the most points first. */
  public List<NearMiss> findNearMisses() {
    return records.stream()
        .flatMap(studentRecord -> NearMiss.findIn(studentRecord).stream())
        .sorted(Comparator.comparingInt(NearMiss::lostPoints).reversed())
        .toList();
  }

  /** Returns a note for each override or option that changes no grade, although it seems to. */
  public List<String> describeIneffectiveSettings() {
    List<String> notes = new ArrayList<>();
    for (StudentRecord studentRecord : records) {
      StudentGrade grade = studentRecord.grade();
      boolean changesExercise = assignment.getExerciseIds().stream().anyMatch(grade::isOverridden);
      if (grade.isSetManually(GradeOverride.TOTAL)) {
        if (changesExercise) {
          notes.add(
              "The total of %s is set by an override, so the overrides of single exercises do not change it."
                  .formatted(grade.formatStudent()));
        }
      } else if (grade.points() == null
          && grade.cause().equals(studentRecord.result().cause())
          && (changesExercise || !grade.describeTotalChanges().isEmpty())) {
        notes.add(
            "The overrides of %s leave some exercises without points. Add an override that sets the total."
                .formatted(grade.formatStudent()));
      }
    }
    if (latePolicy.hasPenalty()
        && latePolicy.due() == null
        && toClassGrades().filterLate().isEmpty()) {
      notes.add(
          "The late penalty applies to nobody, because the download shows no submission as late. For Blackboard and Brightspace, pass --due.");
    }
    return notes;
  }

  public List<StudentGrade> getGrades(List<String> studentIds) {
    Set<String> requestedIds = Set.copyOf(studentIds);
    return records.stream()
        .map(StudentRecord::grade)
        .filter(grade -> requestedIds.contains(grade.id()))
        .toList();
  }
}
