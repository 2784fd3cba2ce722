package lockstep.grader;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import lockstep.authoring.verify.SolutionPatch;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.course.SourceRoot;
import lockstep.course.selection.PreparedSubmission;
import lockstep.course.selection.PreparedSubmission.SubmittedSource;
import lockstep.grader.execution.Assignment;
import lockstep.grader.execution.ExecutionMode;
import lockstep.grader.execution.SerialRetryException;
import lockstep.grader.execution.SubmissionGrader;
import lockstep.grader.model.SubmissionResult;
import lockstep.runner.process.WorkerJvmConfig;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares all stored results, from which grades and feedback are made, between new and shared
 * JVMs. By default it uses a few patches of two exercises. With {@code -Dlockstep.equivalence=SEL},
 * it uses all mistakes and alternatives of the selected exercises.
 */
class SharedWorkerEquivalenceIT {
  private static final Course COURSE = Course.load(Path.of("../..").toAbsolutePath().normalize());
  private static final String SELECTION = System.getProperty("lockstep.equivalence");
  private static final List<ExerciseDefinition> EXERCISES =
      COURSE.selectExercises(SELECTION == null ? "3.2,3.4" : SELECTION);
  private static final int MAX_PATCHES_PER_KIND = SELECTION == null ? 2 : Integer.MAX_VALUE;
  private static final int ORDER_COUNT = 3;

  // Each runs in a static initializer of otherwise correct code.
  private static final List<String> DISRUPTIVE_STATEMENTS =
      List.of(
          """
          Thread.ofPlatform().daemon().name("lockstep-web").start(() -> {
            synchronized (String.class) { new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); }
          });
          """,
          """
          new InheritableThreadLocal<String>() {}.set("leaked");
          new java.util.logging.Level("LEAKED", 1) {};
          java.util.logging.Logger.getLogger("leaked".repeat(2).intern());
          System.out.close();
          """,
          "try { new Object() { void recurse() { recurse(); } }.recurse(); } catch (Error e) {}");

  static Stream<String> listModuleNames() {
    return EXERCISES.stream().map(ExerciseDefinition::moduleName).distinct();
  }

  @ParameterizedTest
  @MethodSource("listModuleNames")
  void sharedJvmsGiveTheResultsOfNewJvmsInAnyOrder(String moduleName) throws Exception {
    CourseModule module = COURSE.getModule(moduleName);
    List<ExerciseDefinition> exercises =
        module.exercises().stream().filter(EXERCISES::contains).toList();
    List<PreparedSubmission> submissions = createSubmissions(module, exercises);
    Map<PreparedSubmission, SubmissionResult> expectedResults = new HashMap<>();
    SoftAssertions softly = new SoftAssertions();
    int retryCount = 0;
    try (SubmissionGrader grader =
        new SubmissionGrader(
            new Assignment(COURSE, exercises), WorkerJvmConfig.forCourse(COURSE.root()))) {
      for (PreparedSubmission submission : submissions) {
        expectedResults.put(
            submission,
            grader.gradeSubmission(submission, List.of(), List.of(), ExecutionMode.SERIAL));
      }
      for (int seed = 1; seed <= ORDER_COUNT; seed++) {
        Collections.shuffle(submissions, new Random(seed));
        for (PreparedSubmission submission : submissions) {
          try {
            softly
                .assertThat(
                    grader
                        .gradeSubmission(submission, List.of(), List.of(), ExecutionMode.SHARED)
                        .exercises())
                .as("order %d", seed)
                .containsExactlyElementsOf(expectedResults.get(submission).exercises());
          } catch (SerialRetryException retry) {
            // A serial retry is the run that gave the expected result.
            retryCount++;
          }
        }
      }
    }

    softly.assertAll();
    assertThat(retryCount)
        .as("serial retries")
        .isLessThanOrEqualTo(submissions.size() * ORDER_COUNT / 10);
    assertThat(expectedResults.values())
        .allMatch(result -> result.exercises().size() == exercises.size())
        .flatMap(SubmissionResult::exercises)
        .anyMatch(grade -> grade.points() == grade.maxPoints())
        .anyMatch(grade -> grade.points() < grade.maxPoints());
  }

  /** Puts each patch into the first submission in which no other patch changes the same file. */
  private static List<PreparedSubmission> createSubmissions(
      CourseModule module, List<ExerciseDefinition> exercises) {
    ModuleSources solutions = ModuleSources.readSolutions(module);
    List<Map<String, String>> changeSets = new ArrayList<>();
    for (ExerciseDefinition exercise : exercises) {
      for (SolutionPatch patch :
          Stream.of(
                  SolutionPatch.loadAlternatives(module, exercise),
                  SolutionPatch.loadMistakes(module, exercise))
              .flatMap(
                  patches ->
                      patches.stream()
                          .filter(SharedWorkerEquivalenceIT::isDeterministic)
                          .limit(MAX_PATCHES_PER_KIND))
              .toList()) {
        Map<String, String> changes = new TreeMap<>(patch.applyTo(solutions).texts());
        changes
            .keySet()
            .retainAll(
                Stream.concat(exercise.getPaths().stream(), patch.diffs().keySet().stream())
                    .toList());
        changeSets.stream()
            .filter(changeSet -> Collections.disjoint(changeSet.keySet(), changes.keySet()))
            .findFirst()
            .ifPresentOrElse(changeSet -> changeSet.putAll(changes), () -> changeSets.add(changes));
      }
    }
    // A leftover thread costs a new JVM for each check, so use the exercise with the shortest test.
    String path =
        Collections.min(
                exercises,
                Comparator.comparingInt(
                    exercise ->
                        solutions
                            .texts()
                            .get(SourceRoot.TEST.toSourcePath(exercise.testClassName()))
                            .length()))
            .getPaths()
            .getFirst();
    String text = solutions.texts().get(path);
    for (String statement : DISRUPTIVE_STATEMENTS) {
      changeSets.add(
          Map.of(
              path, text.substring(0, text.lastIndexOf('}')) + "static { " + statement + " } }"));
    }
    return new ArrayList<>(
        changeSets.stream().map(changes -> createSubmission(solutions, changes)).toList());
  }

  /** The messages for code that reads the clock or a random number differ between any two runs. */
  private static boolean isDeterministic(SolutionPatch patch) {
    return patch.diffs().values().stream()
        .flatMap(List::stream)
        .noneMatch(
            line -> line.matches("\\+.*(currentTimeMillis|nanoTime|\\.now\\(\\)|[rR]andom).*"));
  }

  private static PreparedSubmission createSubmission(
      ModuleSources solutions, Map<String, String> changes) {
    Map<String, String> texts = new TreeMap<>(changes);
    solutions
        .module()
        .getExerciseFiles()
        .forEach(file -> texts.putIfAbsent(file.path(), solutions.texts().get(file.path())));
    List<SubmittedSource> sources = new ArrayList<>();
    texts.forEach(
        (path, text) ->
            sources.add(new SubmittedSource(solutions.module().name(), path, path, "", text)));
    return new PreparedSubmission(sources, List.of(), List.of());
  }
}
