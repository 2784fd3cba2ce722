package lockstep.authoring.handout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import lockstep.authoring.verify.ExerciseRunnerPool;
import lockstep.authoring.verify.StarterVerifier;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.io.LockstepException;
import lockstep.runner.RunOptions;
import lockstep.runner.compile.ModuleCompiler;

/** Rejects a handout that would leak a solution or a hidden test. */
public final class HandoutValidator {
  private HandoutValidator() {}

  /**
   * Compares the files with the solutions and hidden tests, and then runs each starter.
   *
   * @return the partial disclosures, which do not prevent the handout
   * @throws LockstepException if a file is a leak, or a starter does not compile or passes a step
   */
  public static List<SolutionDisclosure> validateHandout(HandoutContents handout, Course course)
      throws InterruptedException {
    List<SolutionDisclosure> disclosures = SolutionLeakDetector.findDisclosures(handout, course);
    Set<String> leaks = new TreeSet<>(HiddenTestLeakDetector.findLeaks(handout, course));
    for (ExerciseDefinition exercise : course.getExercises()) {
      List<String> paths = new ArrayList<>();
      disclosures.stream()
          .filter(disclosure -> disclosure.isLeak() && disclosure.exercise().equals(exercise))
          .forEach(leak -> paths.add(leak.file()));
      if (exercise.files().stream()
          .anyMatch(
              file -> handout.getFiles().containsKey(course.toRelativePath(file.starter())))) {
        StarterLeakDetector.findLeakingFiles(exercise)
            .forEach(file -> paths.add(course.toRelativePath(file.workingCopy())));
      }
      paths.forEach(
          path ->
              leaks.add(
                  getSourcePath(path, course) + " contains the solution to " + exercise.id()));
    }
    rejectProblems("Move or rewrite these files, which students must not see:", leaks);
    rejectProblems("Each starter must compile and fail every step:", runStarters(handout, course));
    return disclosures;
  }

  /** Returns the file that the instructor must edit: for an exercise file, that is its starter. */
  private static String getSourcePath(String path, Course course) {
    return course.modules().stream()
        .flatMap(module -> module.getExerciseFiles().stream())
        .filter(file -> course.toRelativePath(file.workingCopy()).equals(path))
        .map(file -> course.toRelativePath(file.starter()))
        .findFirst()
        .orElse(path);
  }

  private static List<String> runStarters(HandoutContents handout, Course course)
      throws InterruptedException {
    Map<ExerciseDefinition, ModuleSources> sourcesByExercise = new LinkedHashMap<>();
    for (CourseModule module : handout.getModules()) {
      ModuleSources sources = handout.getSources(module);
      module.exercises().forEach(exercise -> sourcesByExercise.put(exercise, sources));
    }
    List<String> problems = new ArrayList<>();
    try (ModuleCompiler compiler = new ModuleCompiler(course)) {
      ExerciseRunnerPool.<List<String>>processExercises(
          course,
          compiler,
          List.copyOf(sourcesByExercise.keySet()),
          (runner, exercise) ->
              StarterVerifier.findProblems(
                      runner,
                      exercise,
                      Objects.requireNonNull(sourcesByExercise.get(exercise)),
                      RunOptions.ALL)
                  .stream()
                  .map(problem -> exercise.id() + ": " + problem)
                  .toList(),
          problems::addAll);
    }
    return problems;
  }

  private static void rejectProblems(String instruction, Collection<String> problems) {
    if (!problems.isEmpty()) {
      throw new LockstepException(
          "Nothing was written. " + instruction + "\n  " + String.join("\n  ", problems));
    }
  }
}
