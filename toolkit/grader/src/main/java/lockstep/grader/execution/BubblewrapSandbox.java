package lockstep.grader.execution;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lockstep.course.ModuleLibraries;
import lockstep.runner.process.ClassArchive;
import lockstep.runner.process.ToolkitClassPath;

/** Confines a worker JVM with bubblewrap to the JDK, system libraries and the toolkit's jars. */
public final class BubblewrapSandbox {
  private static final List<String> SYSTEM_PATHS =
      List.of("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/etc/hosts");
  private static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));

  private BubblewrapSandbox() {}

  /** Returns the prefix for a worker's command line, or an empty list if bubblewrap cannot run. */
  public static List<String> findCommandPrefix(Path courseRoot) throws InterruptedException {
    try {
      List<String> command = buildCommandPrefix(courseRoot);
      List<String> probeCommand = new ArrayList<>(command);
      probeCommand.addAll(List.of(JAVA_HOME.resolve("bin/java").toString(), "-version"));
      Process probeProcess =
          new ProcessBuilder(probeCommand)
              .redirectErrorStream(true)
              .redirectOutput(Redirect.DISCARD)
              .start();
      return probeProcess.waitFor() == 0 ? command : List.of();
    } catch (IOException notInstalled) {
      return List.of();
    }
  }

  private static List<String> buildCommandPrefix(Path courseRoot) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "bwrap",
                "--unshare-all",
                "--die-with-parent",
                "--new-session",
                "--cap-drop",
                "ALL",
                "--proc",
                "/proc",
                "--dev",
                "/dev"));
    List<Path> readablePaths = new ArrayList<>(SYSTEM_PATHS.stream().map(Path::of).toList());
    readablePaths.add(JAVA_HOME);
    // Debian and Fedora store part of the JDK configuration in /etc.
    try (DirectoryStream<Path> configurationPaths =
        Files.newDirectoryStream(Path.of("/etc"), "{java*,crypto-policies}")) {
      configurationPaths.forEach(readablePaths::add);
    }
    readablePaths.addAll(ToolkitClassPath.getEntries());
    readablePaths.add(ModuleLibraries.getStoreDirectory(courseRoot));
    readablePaths.add(new ClassArchive(courseRoot).getFile());
    readablePaths.forEach(
        path -> command.addAll(List.of("--ro-bind-try", path.toString(), path.toString())));
    command.addAll(List.of("--remount-ro", "/", "--chdir", "/"));
    return command;
  }
}
