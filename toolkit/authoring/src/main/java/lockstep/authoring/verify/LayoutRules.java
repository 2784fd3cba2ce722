package lockstep.authoring.verify;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.ExerciseStep;
import lockstep.course.SourceRoot;
import lockstep.io.TextFiles;

/** Validates the directory layout of a module: reports missing files and unused files. */
record LayoutRules(Course course, CourseModule module) {
  private static final int HINTS_PER_STEP = 3;

  /** Reports missing starter and solution files, which prevent the whole module from compiling. */
  List<String> findMissingFiles() {
    return module.getExerciseFiles().stream()
        .flatMap(file -> Stream.of(file.starter(), file.solution()))
        .filter(path -> !Files.exists(path))
        .map(path -> course.toRelativePath(path) + " is missing.")
        .toList();
  }

  static List<String> validateHintCounts(ExerciseDefinition exercise) {
    List<String> problems = new ArrayList<>();
    for (ExerciseStep step : exercise.steps()) {
      long hintCount = step.hints().stream().filter(hint -> !hint.isBlank()).count();
      if (hintCount != HINTS_PER_STEP) {
        problems.add(
            "Step %d has %d hints, but exactly %d are required."
                .formatted(step.number(), hintCount, HINTS_PER_STEP));
      }
    }
    return problems;
  }

  List<String> findUnusedFiles() {
    Set<String> files = module.getExerciseFiles().stream().map(ExerciseFile::path).collect(toSet());
    Set<String> ids = module.exercises().stream().map(ExerciseDefinition::id).collect(toSet());
    Set<String> tests =
        module.exercises().stream()
            .flatMap(
                exercise ->
                    Stream.concat(
                        Stream.of(exercise.testClassName()),
                        exercise.hiddenTestClassName().stream()))
            .map(test -> test.replace('.', '/') + ".java")
            .collect(toSet());
    String mainSourceRoot = SourceRoot.MAIN.getDirectory();
    Predicate<String> isExerciseFile =
        path -> files.contains(mainSourceRoot + path) || path.endsWith("package-info.java");
    Predicate<String> isKnownTest = path -> !path.endsWith("Test.java") || tests.contains(path);
    Predicate<String> isPatch =
        path -> path.endsWith(SolutionPatch.FILE_EXTENSION) && ids.contains(path.split("/", -1)[0]);
    return Stream.of(
            findUnusedFiles(
                module.directory().resolve(CourseLayout.STARTERS_DIRECTORY).resolve(mainSourceRoot),
                isExerciseFile,
                "is not the starter of any exercise"),
            findUnusedFiles(
                module.solutionsDirectory().resolve(mainSourceRoot),
                isExerciseFile.or(path -> module.isOwnedPath(mainSourceRoot + path)),
                "is not the solution of any exercise"),
            findUnusedFiles(
                module.directory().resolve(SourceRoot.TEST.getDirectory()),
                isKnownTest,
                "is not the test class of any exercise"),
            findUnusedFiles(
                module.solutionsDirectory().resolve(SourceRoot.HIDDEN.getDirectory()),
                isKnownTest,
                "does not match any exercise's test class (XHiddenTest requires XTest)"),
            findUnusedFiles(
                module.solutionsDirectory().resolve(CourseLayout.MISTAKES_DIRECTORY),
                isPatch,
                "is not at <exercise id>/<name>.patch"),
            findUnusedFiles(
                module.solutionsDirectory().resolve(CourseLayout.ALTERNATIVES_DIRECTORY),
                isPatch,
                "is not at <exercise id>/<name>.patch"))
        .flatMap(problems -> problems)
        .toList();
  }

  private Stream<String> findUnusedFiles(
      Path directory, Predicate<String> isExpected, String problem) {
    return TextFiles.readTree(directory, "").keySet().stream()
        .filter(isExpected.negate())
        .map(path -> course.toRelativePath(directory.resolve(path)) + " " + problem + ".");
  }
}
