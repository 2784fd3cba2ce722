package lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Runs shell command lines in one working directory. */
record TestShell(Path directory, Map<String, String> environment) {
  static TestShell inDirectory(Path directory) {
    return new TestShell(directory, Map.of());
  }

  TestShell withVariable(String variable, Object value) {
    Map<String, String> extended = new HashMap<>(environment);
    extended.put(variable, value.toString());
    return new TestShell(directory, extended);
  }

  /** Commits the project's working tree to a new Git repository in this directory. */
  void commitProject() throws IOException, InterruptedException {
    withVariable("PROJECT", RealCourseTest.ROOT)
        .run(
            """
            tar -C "$PROJECT" --exclude=target --exclude=.git --exclude=.lockstep -cf - . | tar -xf -
            git init -q && git add . && git -c user.name=T -c user.email=t@example.org commit -qm Course
            """)
        .assertSuccess();
  }

  ProcessBuilder createProcessBuilder(String commandLine) {
    ProcessBuilder process =
        new ProcessBuilder("/bin/sh", "-ec", commandLine).directory(directory.toFile());
    process.environment().putAll(environment);
    return process;
  }

  CommandResult run(String commandLine) throws IOException, InterruptedException {
    Path errorFile = Files.createTempFile("shell", ".err");
    try {
      Process process = createProcessBuilder(commandLine).redirectError(errorFile.toFile()).start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new CommandResult(
          process.waitFor(), out, new String(Files.readAllBytes(errorFile), UTF_8));
    } finally {
      Files.delete(errorFile);
    }
  }
}
