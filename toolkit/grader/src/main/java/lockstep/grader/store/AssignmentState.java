package lockstep.grader.store;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lockstep.grader.overrides.LatePolicy;
import lockstep.grader.overrides.OverrideBaselines;
import lockstep.io.FormatVersion;
import org.jspecify.annotations.Nullable;

/**
 * What an output directory remembers about its assignment, stored as {@code assignment.json}.
 *
 * @param exercises the ids of the graded exercises
 * @param overrideFiles the paths of the overrides files that the last run used
 * @param idsFile the absolute path that was passed to {@code --ids}, or null
 * @param gradebookValues by student id, every value that a run has written to the gradebook
 */
public record AssignmentState(
    int format,
    List<String> exercises,
    LatePolicy latePolicy,
    List<String> overrideFiles,
    @Nullable String idsFile,
    Map<String, OverrideBaselines.Baseline> overrideBaselines,
    Map<String, Set<BigDecimal>> gradebookValues) {

  /** Creates the state of a directory that is new or that release 1.0 wrote. */
  static AssignmentState of(List<String> exercises) {
    return new AssignmentState(
        FormatVersion.CURRENT, exercises, LatePolicy.NONE, List.of(), null, Map.of(), Map.of());
  }
}
