package lockstep.grader.gradescope;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.CourseModule;
import lockstep.grader.execution.Assignment;
import lockstep.io.FormatVersion;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;
import lockstep.io.VersionedJson;
import lockstep.io.ZipWriter;
import lockstep.runner.process.ToolkitClassPath;
import org.apache.commons.io.IOUtils;

/** Writes the Gradescope autograder zip, which contains the scripts, the toolkit and the course. */
public final class AutograderBundle {
  private final Assignment assignment;
  private final ZipWriter zip;

  private AutograderBundle(Assignment assignment, ZipWriter zip) {
    this.assignment = assignment;
    this.zip = zip;
  }

  /**
   * Writes the bundle for {@code assignment} to {@code file}.
   *
   * @throws LockstepException if {@code file} exists and is not a bundle
   */
  public static void write(Assignment assignment, Path file)
      throws IOException, InterruptedException {
    List<Path> libraryJars = assignment.resolveLibraryJars();
    ZipWriter.requireReplaceable(file, BundleManifest.FILE_NAME);
    ZipWriter.write(
        file,
        zip -> {
          AutograderBundle bundle = new AutograderBundle(assignment, zip);
          bundle.addScripts();
          bundle.addCourse();
          bundle.addToolkit();
          for (Path jar : libraryJars) {
            bundle.addCoursePath(jar);
          }
        });
  }

  private void addScripts() throws IOException {
    for (String script : List.of("setup.sh", "run_autograder", "autograder.sh")) {
      String text = IOUtils.resourceToString("/lockstep/grader/gradescope/" + script, UTF_8);
      zip.addExecutable(script, TextFiles.normalize(text).getBytes(UTF_8));
    }
    BundleManifest manifest =
        new BundleManifest(FormatVersion.CURRENT, assignment.getExerciseIds());
    zip.addFile(BundleManifest.FILE_NAME, VersionedJson.toBytes(manifest));
    String cause = "The autograder failed or timed out. Contact your instructor.";
    zip.addFile("unfinished.json", VersionedJson.toBytes(GradescopeResults.createUngraded(cause)));
  }

  /**
   * Includes ungraded modules too, so that their submitted files are not assigned to a graded
   * module.
   */
  private void addCourse() throws IOException {
    Course course = assignment.getCourse();
    // The POMs determine the directory of a module's libraries, so the autograder needs no Maven.
    addCoursePath(course.root().resolve(CourseLayout.POM_FILE));
    for (CourseModule module : course.modules()) {
      addCoursePath(module.directory().resolve(CourseLayout.POM_FILE));
      addCoursePath(module.directory().resolve(CourseLayout.MANIFEST_FILE));
      addCoursePath(module.directory().resolve(CourseLayout.STARTERS_DIRECTORY));
      addCoursePath(module.directory().resolve("src"));
      if (assignment.getExercises().stream().anyMatch(module.exercises()::contains)) {
        addCoursePath(module.solutionsDirectory().resolve(CourseLayout.POINTS_FILE));
        addCoursePath(module.solutionsDirectory().resolve("src/main"));
        addCoursePath(module.solutionsDirectory().resolve("src/hidden"));
      }
    }
  }

  /** Adds a file or a directory tree, or nothing if {@code path} does not exist. */
  private void addCoursePath(Path path) throws IOException {
    String entryName = assignment.getCourse().toRelativePath(path);
    if (Files.isRegularFile(path)) {
      zip.addFile(entryName, Files.readAllBytes(path));
      return;
    }
    for (Map.Entry<String, byte[]> file : TextFiles.readTree(path, "").entrySet()) {
      zip.addFile(entryName + "/" + file.getKey(), file.getValue());
    }
  }

  private void addToolkit() throws IOException {
    // The numeric prefix preserves the class path order.
    int sequenceNumber = 100;
    for (Path entry : ToolkitClassPath.getEntries()) {
      String jarName = String.valueOf(entry.getFileName()).replaceFirst("(\\.jar)?$", ".jar");
      byte[] jar =
          Files.isDirectory(entry)
              ? ZipWriter.toBytes(TextFiles.readTree(entry, ""))
              : Files.readAllBytes(entry);
      zip.addFile("lib/" + sequenceNumber++ + "-" + jarName, jar);
    }
  }
}
