package lockstep.stage.stepper;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import lockstep.checks.CourseRaceExtension;
import lockstep.checks.DeclaredCheck;
import lockstep.checks.SteppableScenario;
import lockstep.course.ExerciseDefinition;
import lockstep.race.Scenario;
import lockstep.race.db.DatabaseEngine;

/** A public race check or a {@link SteppableScenario}. */
public record SteppableRace(ExerciseDefinition exercise, String name, Scenario scenario) {

  /**
   * Returns the races of {@code exercises}: for each exercise, its checks in run order and then its
   * steppable scenarios.
   */
  public static List<SteppableRace> findAll(
      List<ExerciseDefinition> exercises, ClassLoader loader, DatabaseEngine engine)
      throws IOException, ClassNotFoundException {
    List<SteppableRace> races = new ArrayList<>();
    for (ExerciseDefinition exercise : exercises) {
      Class<?> testClass = loader.loadClass(exercise.testClassName());
      try (InputStream classFile =
          loader.getResourceAsStream(testClass.getName().replace('.', '/') + ".class")) {
        for (DeclaredCheck check : DeclaredCheck.readAll(classFile.readAllBytes())) {
          if (check.scenario()) {
            races.add(
                new SteppableRace(
                    exercise,
                    check.name(),
                    Scenario.of(testClass, check.method())
                        .withEngine(engine)
                        .withMaxSchedules(CourseRaceExtension.MAX_SCHEDULES)));
          }
        }
      }
      Stream.of(testClass.getDeclaredMethods())
          .filter(method -> method.isAnnotationPresent(SteppableScenario.class))
          .sorted(Comparator.comparing(Method::getName))
          .map(
              method ->
                  new SteppableRace(
                      exercise,
                      method.getAnnotation(SteppableScenario.class).name(),
                      Scenario.of(testClass, method.getName())
                          .withEngine(engine)
                          .withMaxSchedules(CourseRaceExtension.MAX_SCHEDULES)))
          .forEach(races::add);
    }
    return races;
  }

  /** Returns an id that is unique in the course and stable across reloads. */
  public String getId() {
    return exercise.id() + "/" + scenario.id();
  }
}
