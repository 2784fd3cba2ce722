package lockstep.course.handout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.course.selection.NeedsReviewException;
import lockstep.course.selection.PreparedSubmission;
import lockstep.course.selection.SubmissionSelector;
import lockstep.course.selection.SubmittedJavaFile;
import lockstep.io.TextFiles;

/**
 * The sources that grading builds for a pack.
 *
 * @param sourcesByModule the starters and given files, with the selected files of the pack applied
 */
public record PackedSubmission(Map<String, ModuleSources> sourcesByModule) {

  /**
   * Reads {@code zipFile} and selects its files as {@code grade} does.
   *
   * @throws NeedsReviewException if grading could not select the files
   */
  public static PackedSubmission read(
      Path zipFile, Course course, List<ExerciseDefinition> exercises)
      throws IOException, NeedsReviewException {
    List<SubmittedJavaFile> files = new ArrayList<>();
    try (FileSystem zip = FileSystems.newFileSystem(zipFile)) {
      TextFiles.readTree(zip.getPath("/"), ".java")
          .forEach((path, bytes) -> files.add(SubmittedJavaFile.of(path, bytes, UTF_8)));
    }
    Set<String> handoutPaths =
        HandoutManifest.readFrom(course.root())
            .map(manifest -> manifest.getAllDigests().keySet())
            .orElse(Set.of());
    List<ModuleSources> starters = new ArrayList<>();
    for (CourseModule module : course.modules()) {
      starters.add(HandoutOriginals.readStarters(course, module, handoutPaths));
    }
    PreparedSubmission submission =
        new SubmissionSelector(starters, exercises)
            .selectSources(files)
            .orElseThrow(
                () -> new NeedsReviewException("It contains no file of a selected exercise."));
    Map<String, ModuleSources> sourcesByModule = new TreeMap<>();
    starters.forEach(
        sources -> sourcesByModule.put(sources.module().name(), submission.applyTo(sources)));
    return new PackedSubmission(sourcesByModule);
  }

  public ModuleSources getSources(ExerciseDefinition exercise) {
    return Objects.requireNonNull(sourcesByModule.get(exercise.moduleName()));
  }
}
