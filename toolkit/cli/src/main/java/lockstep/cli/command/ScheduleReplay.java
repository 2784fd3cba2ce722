package lockstep.cli.command;

import java.util.List;
import java.util.Optional;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.io.LockstepException;
import lockstep.runner.CheckResult;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;

/** Runs the single schedule that a replay token encodes. */
final class ScheduleReplay {
  private ScheduleReplay() {}

  /** Returns a result that contains only the check that {@code token} belongs to. */
  static ExerciseResult runSchedule(
      Course course, ExerciseDefinition exercise, RunOptions options, String token)
      throws InterruptedException {
    ExerciseResult result;
    try (ExerciseRunner runner = new ExerciseRunner(course)) {
      ModuleSources sources = ModuleSources.readWorkingTree(course.getModuleOf(exercise));
      result = runner.runChecks(exercise, sources, options.withReplayToken(token));
    }
    if (result.buildError().isPresent()) {
      return result;
    }
    List<CheckResult> replayed = result.checks().stream().filter(CheckResult::replayed).toList();
    if (replayed.isEmpty() || !token.contains(":")) {
      throw new LockstepException(
          "'%s' is not a replay token of exercise %s. Copy it from the last line of a failure."
              .formatted(token, exercise.id()));
    }
    return new ExerciseResult(exercise, Optional.empty(), replayed);
  }
}
