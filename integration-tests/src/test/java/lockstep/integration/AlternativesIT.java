package lockstep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import lockstep.authoring.verify.SolutionPatch;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import org.junit.jupiter.api.Test;

/** Later exercises must work with any correct solution of the exercises that they depend on. */
class AlternativesIT {
  @Test
  void everySolutionPassesWithEachAlternativeOfItsDependencies() throws InterruptedException {
    Course course = Course.load(CommandLineRunner.COURSE_ROOT);
    List<String> combinations = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    try (ExerciseRunner runner = new ExerciseRunner(course)) {
      for (ExerciseDefinition exercise : course.getExercises()) {
        CourseModule module = course.getModuleOf(exercise);
        for (ExerciseDefinition prerequisite : module.getPrerequisites(exercise)) {
          for (SolutionPatch patch : SolutionPatch.loadAlternatives(module, prerequisite)) {
            ModuleSources sources = patch.applyTo(ModuleSources.readSolutions(module));
            ExerciseResult result =
                runner.runChecks(exercise, sources, RunOptions.ALL.withHiddenChecks());
            combinations.add(exercise.id() + " on " + patch.name());
            if (!result.isPassed()) {
              failures.add(
                  combinations.getLast() + ": " + result.buildError() + result.findFirstFailure());
            }
          }
        }
      }
    }
    assertThat(combinations).isNotEmpty();
    assertThat(failures).isEmpty();
  }
}
