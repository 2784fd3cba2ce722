package lockstep.grader.submission;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.JavaTokenizer;
import lockstep.course.ModuleSources;
import lockstep.course.selection.NeedsReviewException;
import lockstep.course.selection.PreparedSubmission;
import lockstep.course.selection.SubmittedJavaFile;

/** Detects submissions in which grading the selected files would miss the student's work. */
final class ExerciseFileInspector {
  private static final Pattern MODULE_FILE_PATH =
      Pattern.compile("(?s)(.*?)/?(module-\\d+-[^/]+/src/.+)");

  /** The course's starters, given code and tests, by path relative to the course root. */
  private final Map<String, String> originalTexts = new HashMap<>();

  private final Set<String> exercisePaths = new HashSet<>();
  private final List<String> gradedPaths;

  ExerciseFileInspector(Course course, List<ExerciseDefinition> gradedExercises) {
    for (CourseModule module : course.modules()) {
      ModuleSources.readStarters(module)
          .texts()
          .forEach((path, text) -> originalTexts.put(module.name() + "/" + path, text));
    }
    exercisePaths.addAll(getPaths(course.getExercises()));
    gradedPaths = getPaths(gradedExercises);
  }

  /** Removes each copy of the handout in which nothing was changed, if the work is elsewhere. */
  List<SubmittedJavaFile> removeUntouchedHandouts(List<SubmittedJavaFile> files) {
    Map<String, List<SubmittedJavaFile>> filesByRoot = new HashMap<>();
    for (SubmittedJavaFile file : files) {
      Matcher path = MODULE_FILE_PATH.matcher(file.origin());
      if (path.matches()) {
        filesByRoot.computeIfAbsent(path.group(1), root -> new ArrayList<>()).add(file);
      }
    }
    Set<String> handoutOrigins =
        filesByRoot.values().stream()
            .filter(this::isUntouchedHandout)
            .flatMap(List::stream)
            .map(SubmittedJavaFile::origin)
            .collect(toSet());
    List<SubmittedJavaFile> ownFiles =
        files.stream().filter(file -> !handoutOrigins.contains(file.origin())).toList();
    boolean hasWorkElsewhere =
        gradedPaths.stream()
            .map(ExerciseFileInspector::getSimpleName)
            .anyMatch(name -> ownFiles.stream().anyMatch(file -> file.types().contains(name)));
    return hasWorkElsewhere ? ownFiles : files;
  }

  /** Rejects an exercise that was submitted as an empty file or under another extension. */
  void requireUsableFiles(PreparedSubmission submission, SourceCollector collector)
      throws NeedsReviewException {
    for (String path : gradedPaths) {
      String simpleName = getSimpleName(path);
      Optional<PreparedSubmission.SubmittedSource> source =
          submission.sources().stream()
              .filter(candidate -> path.equals(candidate.module() + "/" + candidate.path()))
              .findFirst();
      if (source.isPresent() && !isOriginal(path, source.get().text())) {
        if (isEmpty(source.get().origin(), collector)) {
          throw new NeedsReviewException(
              source.get().origin() + " contains no code. The upload may have failed.");
        }
        continue;
      }
      for (OtherFile file : collector.getOtherFiles()) {
        boolean isOnlyClassFile = source.isEmpty() && file.path().endsWith(".class");
        if ((isOnlyClassFile || !file.isDerived()) && file.mayContainType(simpleName)) {
          throw new NeedsReviewException(
              "%s may be the student's %s.java, but only files with the extension .java are graded."
                  .formatted(file.path(), simpleName));
        }
      }
    }
  }

  private static boolean isEmpty(String origin, SourceCollector collector) {
    return collector.getSources().stream()
        .anyMatch(
            file ->
                file.origin().equals(origin)
                    && JavaTokenizer.tokenize(file.text().replace("\0", "")).isEmpty());
  }

  /** A pack has only exercise files, so a handout is recognized by its given code and tests. */
  private boolean isUntouchedHandout(List<SubmittedJavaFile> files) {
    return files.stream().allMatch(file -> isOriginal(getCoursePath(file), file.text()))
        && files.stream().anyMatch(file -> !exercisePaths.contains(getCoursePath(file)));
  }

  private boolean isOriginal(String path, String text) {
    String originalText = originalTexts.get(path);
    return originalText != null
        && (originalText.equals(text) || JavaTokenizer.hasSameTokens(originalText, text));
  }

  private static String getCoursePath(SubmittedJavaFile file) {
    return MODULE_FILE_PATH.matcher(file.origin()).replaceFirst("$2");
  }

  private static String getSimpleName(String path) {
    return path.substring(path.lastIndexOf('/') + 1).replace(".java", "");
  }

  private static List<String> getPaths(List<ExerciseDefinition> exercises) {
    return exercises.stream()
        .flatMap(
            exercise ->
                exercise.getPaths().stream().map(path -> exercise.moduleName() + "/" + path))
        .toList();
  }
}
