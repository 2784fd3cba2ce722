package lockstep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lockstep.checks.DeclaredCheck;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.race.Exploration;
import lockstep.race.Scenario;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.CompiledModule;
import lockstep.runner.compile.ModuleCompiler;
import org.junit.jupiter.api.Test;

/** Repeats every race check on the starter and on the solution, and compares the results. */
class DeterministicTimelineIT {
  private static final int REPEAT_COUNT = Integer.getInteger("lockstep.repeats", 3);

  @Test
  void everyRaceCheckProducesTheSameResultAndTimelineOnEachRun() throws Exception {
    Course course = Course.load(CommandLineRunner.COURSE_ROOT);
    int races = 0;
    try (ModuleCompiler compiler = ModuleCompiler.createWithReadOnlyCache(course)) {
      for (ExerciseDefinition exercise : course.getExercises()) {
        CourseModule module = course.getModuleOf(exercise);
        ModuleSources solutions = ModuleSources.readSolutions(module);
        for (ModuleSources sources :
            List.of(solutions.withStarters(List.of(exercise)), solutions)) {
          BuildResult build = compiler.build(sources, exercise, List.of(exercise.testClassName()));
          races +=
              assertRacesAreDeterministic(exercise, ((BuildResult.Success) build).compiledModule());
        }
      }
    }
    System.out.println(races + " races ran " + REPEAT_COUNT + " times each");
    assertThat(races).isPositive();
  }

  private static int assertRacesAreDeterministic(
      ExerciseDefinition exercise, CompiledModule program) throws Exception {
    Class<?> test = program.createClassLoader().loadClass(exercise.testClassName());
    List<DeclaredCheck> races =
        DeclaredCheck.readAll(program.getTestClassFile(exercise.testClassName())).stream()
            .filter(DeclaredCheck::scenario)
            .toList();
    for (DeclaredCheck race : races) {
      Set<String> results = new HashSet<>();
      for (int run = 0; run < REPEAT_COUNT; run++) {
        Exploration exploration = Scenario.of(test, race.method()).explore();
        results.add(exploration.summary() + "\n" + exploration.failure());
      }
      assertThat(results).as("%s: %s", exercise.id(), race.name()).hasSize(1);
    }
    return races.size();
  }
}
