package lockstep.course.handout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.SourceRoot;
import lockstep.course.backup.ContentDigest;
import lockstep.io.FileTrees;
import lockstep.io.TextFiles;
import lockstep.io.VersionedJson;
import lockstep.io.ZipWriter;

/** The zip file that a student submits. Entry names are paths relative to the course root. */
public final class SubmissionPack {
  private static final String MARKER_FILE = "lockstep-pack.json";

  private final Course course;
  private final SortedMap<String, byte[]> files = new TreeMap<>();
  private final List<String> editedGivenFiles = new ArrayList<>();

  /**
   * Collects the files of {@code exercises} and of their dependencies, and every class of their
   * modules that the student added or edited, because the selected files may call it.
   */
  public SubmissionPack(Course course, List<ExerciseDefinition> exercises) throws IOException {
    this.course = course;
    Map<String, String> handoutDigests =
        HandoutManifest.readFrom(course.root())
            .map(HandoutManifest::getAllDigests)
            .orElseGet(TreeMap::new);
    for (ExerciseDefinition exercise : exercises) {
      addExerciseFiles(exercise);
      for (ExerciseDefinition prerequisite :
          course.getModuleOf(exercise).getPrerequisites(exercise)) {
        addExerciseFiles(prerequisite);
      }
    }
    for (CourseModule module : exercises.stream().map(course::getModuleOf).distinct().toList()) {
      addOtherClasses(module, handoutDigests);
    }
  }

  public int getFileCount() {
    return files.size();
  }

  /**
   * Returns the paths of tests and given files that differ from the handout. Grading uses the
   * instructor's versions of these files.
   */
  public List<String> getEditedGivenFiles() {
    return List.copyOf(editedGivenFiles);
  }

  /**
   * Writes the pack to {@code zipFile}.
   *
   * @throws LockstepException if {@code zipFile} exists and is not a pack
   */
  public void write(Path zipFile) throws IOException {
    ZipWriter.requireReplaceable(zipFile, MARKER_FILE);
    ZipWriter.write(
        zipFile.toAbsolutePath(),
        zip -> {
          zip.addFile(MARKER_FILE, VersionedJson.toBytes(VersionedJson.createDocument()));
          zip.addFiles(files);
        });
  }

  private void addExerciseFiles(ExerciseDefinition exercise) throws IOException {
    for (ExerciseFile file : exercise.files()) {
      if (Files.exists(file.workingCopy())) {
        files.put(
            course.toRelativePath(file.workingCopy()), Files.readAllBytes(file.workingCopy()));
      }
    }
  }

  /**
   * Adds new and edited classes. A git clone has no handout manifest, so all of its classes are
   * added and the grader discards the given ones.
   */
  private void addOtherClasses(CourseModule module, Map<String, String> handoutDigests)
      throws IOException {
    List<Path> otherFiles = new ArrayList<>(FileTrees.listFiles(module.directory().resolve("src")));
    for (ExerciseFile file : module.getExerciseFiles()) {
      if (otherFiles.remove(file.workingCopy())
          && !ContentDigest.computeDigest(file.workingCopy())
              .equals(ContentDigest.computeDigest(file.starter()))) {
        files.put(
            course.toRelativePath(file.workingCopy()), Files.readAllBytes(file.workingCopy()));
      }
    }
    for (Path file : otherFiles) {
      String path = course.toRelativePath(file);
      if (handoutDigests.containsKey(path)) {
        if (ContentDigest.computeDigest(file).equals(handoutDigests.get(path))) {
          continue;
        }
        editedGivenFiles.add(path);
      }
      // An edited given class is included so that the grader can explain a compile error.
      if (SourceRoot.MAIN.containsSource(TextFiles.toRelativePath(module.directory(), file))) {
        files.put(path, Files.readAllBytes(file));
      }
    }
  }
}
