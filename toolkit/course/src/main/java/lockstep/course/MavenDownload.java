package lockstep.course;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import lockstep.io.LockstepException;

/** Runs Maven to copy the dependencies of a POM, so that the user's mirrors and proxy apply. */
final class MavenDownload {
  private static final int MAX_ERROR_LINES = 4;

  private MavenDownload() {}

  /**
   * Copies the jars into {@code outputDirectory}, which must be below the directory of {@code pom}.
   *
   * @throws LockstepException if Maven is missing or fails
   */
  static void copyDependencies(CourseModule module, Path pom, Path outputDirectory)
      throws IOException, InterruptedException {
    Path workingDirectory = Objects.requireNonNull(pom.getParent());
    Path logFile = outputDirectory.resolveSibling("maven.log");
    // The paths are relative, because cmd.exe would interpret characters in the course's path.
    ProcessBuilder builder =
        new ProcessBuilder(
                File.separatorChar == '\\' ? "mvn.cmd" : "mvn",
                "--batch-mode",
                "--quiet",
                // Otherwise, Maven remembers for a day that an earlier download failed.
                "--update-snapshots",
                "--file=" + pom.getFileName(),
                "-DoutputDirectory=" + workingDirectory.relativize(outputDirectory),
                "-Dmdep.prependGroupId=true",
                "-DincludeTypes=jar",
                "dependency:copy-dependencies")
            .directory(workingDirectory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(logFile.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putIfAbsent("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    Process maven;
    try {
      maven = builder.start();
    } catch (IOException e) {
      throw new LockstepException(
          "Cannot download the libraries of %s, because Maven is not on the PATH. Install version 3.9 or later: https://maven.apache.org/install.html"
              .formatted(module.name()),
          e);
    }
    try {
      if (maven.waitFor() != 0) {
        throw new LockstepException(
            "Cannot download the libraries that %s/pom.xml declares. This module needs the network once; the other modules work without these libraries. Maven reported:\n%s"
                .formatted(module.name(), readErrors(logFile)));
      }
    } finally {
      maven.descendants().forEach(ProcessHandle::destroyForcibly);
      maven.destroyForcibly().onExit().join();
    }
  }

  private static String readErrors(Path logFile) throws IOException {
    return new String(
            Files.readAllBytes(logFile), Charset.forName(System.getProperty("native.encoding")))
        .lines()
        .filter(line -> !line.startsWith("WARNING"))
        .takeWhile(line -> !line.strip().equals("[ERROR]"))
        .limit(MAX_ERROR_LINES)
        .collect(joining("\n"));
  }
}
