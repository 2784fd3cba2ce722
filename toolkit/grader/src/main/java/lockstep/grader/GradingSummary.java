package lockstep.grader;

import java.util.List;
import java.util.Optional;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.overrides.LatePolicy;
import lockstep.grader.report.IdenticalCodeFinder;

/**
 * The result of a grading run, for display to the instructor.
 *
 * @param executedCount the number of submissions that ran; the others were unchanged, equal to
 *     another or had no sources
 * @param gradeChanges one line for each grade that differs from the previous run; empty on a first
 *     run
 * @param notes warnings about skipped files, skipped rows and grades that were not exported
 * @param sandboxed whether the worker JVMs ran inside bubblewrap
 * @param inputDescription the layout that was recognised, such as "a Canvas download"
 */
public record GradingSummary(
    ClassGrades grades,
    int executedCount,
    Optional<List<String>> gradeChanges,
    List<String> notes,
    boolean sandboxed,
    String inputDescription,
    LatePolicy latePolicy,
    List<IdenticalCodeFinder.IdenticalCode> identicalCode) {}
