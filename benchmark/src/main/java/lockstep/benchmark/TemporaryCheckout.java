package lockstep.benchmark;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.ModuleSources;
import org.apache.commons.io.file.PathUtils;

/** A temporary copy of the project, in which both Lockstep and Maven have run once. */
final class TemporaryCheckout implements AutoCloseable {
  static final String TOOLKIT_CLASS_PATH = "toolkit/cli/target/tool/lib/*";

  final Path tempDirectory;
  final Course course;

  private int editCount;

  private TemporaryCheckout(Path tempDirectory, Course course) {
    this.tempDirectory = tempDirectory;
    this.course = course;
  }

  static TemporaryCheckout copyOf(Path project) throws IOException, InterruptedException {
    Path tempDirectory = Files.createTempDirectory("lockstep-benchmark");
    Path root = tempDirectory.resolve("course");
    List<String> listFilesCommand = List.of("git", "ls-files", "-z", "-co", "--exclude-standard");
    for (String name : ChildProcess.runToCompletion(project, listFilesCommand, 0).split("\0", -1)) {
      if (Files.isRegularFile(project.resolve(name))) {
        PathUtils.createParentDirectories(root.resolve(name));
        Files.copy(project.resolve(name), root.resolve(name), COPY_ATTRIBUTES);
      }
    }
    TemporaryCheckout checkout = new TemporaryCheckout(tempDirectory, Course.load(root));
    checkout.applyAllSolutions();
    String firstExerciseId = checkout.course.getExercises().getFirst().id();
    checkout.measureCommand(0, "./lockstep", "check");
    checkout.measureCommand(0, "mvn", "-B", "test-compile");
    checkout.measureMavenTest(checkout.course.getExercise(firstExerciseId), 0);
    return checkout;
  }

  /** Returns the command's wall time in milliseconds, and fails on an unexpected exit code. */
  double measureCommand(int expectedExitCode, String... command)
      throws IOException, InterruptedException {
    return WallTimes.measureMillis(
        () -> ChildProcess.runToCompletion(course.root(), List.of(command), expectedExitCode));
  }

  ChildProcess startProcess(String... command) throws IOException {
    return new ChildProcess(course.root(), List.of(command));
  }

  /** Runs only this exercise's test class, which is the fastest equivalent Maven command. */
  double measureMavenTest(ExerciseDefinition exercise, int expectedExitCode)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("mvn", "-B", "-q", "test"));
    command.addAll(List.of("-pl", exercise.moduleName(), "-Dtest=" + exercise.testClassName()));
    // The first run downloads the dependencies, so that later runs can be offline.
    if (Files.exists(course.modules().getFirst().directory().resolve("target/surefire-reports"))) {
      command.add("-o");
    }
    return measureCommand(expectedExitCode, command.toArray(String[]::new));
  }

  void applyAllSolutions() throws IOException {
    for (ExerciseDefinition exercise : course.getExercises()) {
      for (ExerciseFile file : exercise.listFilesOf(ExerciseFile::solution)) {
        Files.writeString(file.workingCopy(), Files.readString(file.solution()));
      }
    }
  }

  /** Writes the exercise's files, and adds a unique method to the first to prevent cache hits. */
  void saveExerciseFiles(ExerciseDefinition exercise, ModuleSources sources) throws IOException {
    for (ExerciseFile file : exercise.files().reversed()) {
      String text = sources.texts().getOrDefault(file.path(), "");
      if (file.equals(exercise.files().getFirst())) {
        text = BenchmarkClass.addUniqueMethod(text, editCount++);
      }
      if (!text.equals(Files.readString(file.workingCopy()))) {
        Files.writeString(file.workingCopy(), text);
      }
    }
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(tempDirectory);
  }
}
