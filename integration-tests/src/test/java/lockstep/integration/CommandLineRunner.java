package lockstep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import lockstep.cli.Main;
import lockstep.cli.command.CommandContext;
import lockstep.io.TextFiles;

/** Runs {@code lockstep} commands in this JVM on the course at {@code root}. */
record CommandLineRunner(Path root) {
  static final Path COURSE_ROOT = Path.of("..").toAbsolutePath().normalize();
  static final CommandLineRunner INSTRUCTOR = new CommandLineRunner(COURSE_ROOT);

  /** Asserts exit code 0 and returns the output. */
  String assertSucceeds(Object... arguments) {
    return assertExitCode(0, arguments);
  }

  /** Asserts exit code 2 without a stack trace, and a message that names {@code file}. */
  void assertReportsCorruptFile(Path file, Object... arguments) {
    assertThat(assertExitCode(2, arguments)).contains(file.toString()).doesNotContain("\tat ");
  }

  private String assertExitCode(int expectedExitCode, Object... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int exitCode =
        Main.run(
            new CommandContext(root, InputStream.nullInputStream(), writer, writer, false, false),
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    assertThat(exitCode).as("the exit code after%n%s", output).isEqualTo(expectedExitCode);
    return TextFiles.normalize(output.toString());
  }
}
