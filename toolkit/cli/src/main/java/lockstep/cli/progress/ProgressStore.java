package lockstep.cli.progress;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseStep;
import lockstep.course.ModuleSources;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.DatabaseServer;
import lockstep.runner.ExerciseResult;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;

/**
 * Stores results and revealed hints in one file per exercise, so that concurrent processes do not
 * overwrite other exercises. A result is valid only while its stored fingerprint matches the files.
 */
public final class ProgressStore {
  private static final String FINGERPRINT_KEY = "fingerprint";
  private static final String PASSED = "passed";

  private final Course course;
  private final DatabaseEngine engine;

  public ProgressStore(Course course) {
    this(course, DatabaseEngine.H2);
  }

  /** Stores results per database engine, because code may pass on one and fail on another. */
  public ProgressStore(Course course, DatabaseEngine engine) {
    this.course = course;
    this.engine = engine;
  }

  /** Runs the checks of {@code exercise} on the working tree, and stores the result. */
  public ExerciseResult checkAndRecord(
      ExerciseRunner runner, ExerciseDefinition exercise, RunOptions options)
      throws IOException, InterruptedException {
    String fingerprint = new FingerprintCalculator(course).computeFingerprint(exercise);
    ExerciseResult result =
        runner.runChecks(
            exercise,
            ModuleSources.readWorkingTree(course.getModuleOf(exercise)),
            options.withDatabaseEngine(engine));
    // If a file was saved during the run, it is unknown which version was checked.
    if (fingerprint.equals(new FingerprintCalculator(course).computeFingerprint(exercise))) {
      recordResult(result, fingerprint);
    }
    return result;
  }

  public List<ExerciseProgress> getProgress(List<ExerciseDefinition> exercises) throws IOException {
    FingerprintCalculator fingerprints = new FingerprintCalculator(course);
    List<ExerciseProgress> progressList = new ArrayList<>();
    for (ExerciseDefinition exercise : exercises) {
      PropertiesFile properties = loadResults(exercise);
      Set<Integer> passed = readPassedSteps(exercise, properties);
      boolean upToDate =
          passed.isEmpty()
              || properties.hasValue(FINGERPRINT_KEY, fingerprints.computeFingerprint(exercise));
      progressList.add(new ExerciseProgress(exercise, passed, upToDate));
    }
    return progressList;
  }

  /** Returns the progress of the exercises whose code {@code exercise} calls. */
  public List<ExerciseProgress> getPrerequisiteProgress(ExerciseDefinition exercise)
      throws IOException {
    return getProgress(course.getModuleOf(exercise).getPrerequisites(exercise));
  }

  /** Returns the first step that did not pass in the last run, or the last step if all passed. */
  public ExerciseStep getCurrentStep(ExerciseDefinition exercise) throws IOException {
    return new ExerciseProgress(exercise, readPassedSteps(exercise, loadResults(exercise)), false)
        .findFirstUnpassedStep()
        .orElse(exercise.steps().getLast());
  }

  /**
   * Reveals the next hint of {@code step}, if there is one.
   *
   * @return the number of hints revealed so far
   */
  public int revealHint(ExerciseDefinition exercise, ExerciseStep step) throws IOException {
    PropertiesFile properties = loadProperties("hints", exercise);
    int revealedCount =
        Math.clamp(properties.getInt(toKey(step)).orElse(0) + 1L, 0, step.hints().size());
    properties.put(toKey(step), revealedCount).save();
    return revealedCount;
  }

  private void recordResult(ExerciseResult result, String fingerprint) throws IOException {
    // A crash of the worker says nothing about the code.
    if (result.hasLostCheck()) {
      return;
    }
    PropertiesFile properties = loadResults(result.exercise());
    if (result.buildError().isPresent()) {
      // No check ran. Keep the step results, because they determine which hint comes next.
      properties.remove(FINGERPRINT_KEY);
    } else {
      properties.put(FINGERPRINT_KEY, fingerprint);
      for (ExerciseStep step : result.exercise().steps()) {
        properties.put(toKey(step), result.isStepPassed(step.number()) ? PASSED : "open");
      }
    }
    properties.save();
  }

  private static Set<Integer> readPassedSteps(
      ExerciseDefinition exercise, PropertiesFile properties) {
    return exercise.steps().stream()
        .filter(step -> properties.hasValue(toKey(step), PASSED))
        .map(ExerciseStep::number)
        .collect(toSet());
  }

  private static String toKey(ExerciseStep step) {
    return "step" + step.number();
  }

  private PropertiesFile loadResults(ExerciseDefinition exercise) throws IOException {
    return loadProperties(
        engine instanceof DatabaseServer ? "progress/" + engine.getProductName() : "progress",
        exercise);
  }

  private PropertiesFile loadProperties(String subdirectory, ExerciseDefinition exercise)
      throws IOException {
    return new PropertiesFile(
        course
            .root()
            .resolve(
                Path.of(
                    CourseLayout.STATE_DIRECTORY, subdirectory, exercise.id() + ".properties")));
  }
}
