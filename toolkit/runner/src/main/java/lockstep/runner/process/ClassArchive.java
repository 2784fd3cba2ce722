package lockstep.runner.process;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import lockstep.course.CourseLayout;

/** The class data sharing (CDS) archive for worker JVMs. It halves their startup time. */
public final class ClassArchive {
  private static final Duration TRAINING_CPU_LIMIT = Duration.ofMinutes(2);

  private final Path file;

  public ClassArchive(Path courseRoot) {
    file =
        courseRoot
            .resolve(CourseLayout.STATE_DIRECTORY)
            .resolve("cache/jvm/" + ToolkitClassPath.computeVersion() + ".jsa");
  }

  public Path getFile() {
    return file;
  }

  /**
   * Creates the archive. Does nothing if it exists, or if the class path contains a directory,
   * which CDS does not support.
   *
   * @param trainingMainClass a worker that loads the classes to archive and then exits
   */
  public void create(Class<?> trainingMainClass) throws IOException, InterruptedException {
    if (Files.exists(file) || ToolkitClassPath.getEntries().stream().anyMatch(Files::isDirectory)) {
      return;
    }
    Path directory = Files.createDirectories(file.getParent());
    try (DirectoryStream<Path> staleArchives = Files.newDirectoryStream(directory, "*.jsa")) {
      for (Path staleArchive : staleArchives) {
        // Unlike Files.delete, File.delete removes a read-only file on Windows, and does not throw
        // if the file is in use.
        staleArchive.toFile().delete();
      }
    }
    Path temporaryFile = directory.resolve(ProcessHandle.current().pid() + ".partial.jsa");
    WorkerJvmConfig jvmConfig =
        WorkerJvmConfig.createDefault()
            .withOptions(List.of("-XX:ArchiveClassesAtExit=" + temporaryFile));
    try (WorkerProcess worker = WorkerProcess.start(jvmConfig, trainingMainClass)) {
      if (worker.awaitSuccessfulExit(TRAINING_CPU_LIMIT) && Files.exists(temporaryFile)) {
        Files.move(temporaryFile, file, ATOMIC_MOVE);
      }
    }
  }

  List<String> getJvmOptions() {
    return Files.exists(file) ? List.of("-XX:SharedArchiveFile=" + file) : List.of();
  }
}
