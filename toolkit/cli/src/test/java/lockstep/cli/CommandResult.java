package lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import lockstep.cli.command.CommandContext;
import lockstep.io.TextFiles;

/** The exit code and output of a command line, with line endings normalized to LF. */
record CommandResult(int exitCode, String out, String err) {
  /** Runs a command line in this JVM, on the course in {@code root}. */
  static CommandResult runCommand(Path root, Object... arguments) {
    return runWithInput(root, "", arguments);
  }

  static CommandResult runWithInput(Path root, String input, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    CommandContext context =
        new CommandContext(
            root,
            new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            false,
            false);
    int exitCode =
        Main.run(context, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new CommandResult(
        exitCode, TextFiles.normalize(out.toString()), TextFiles.normalize(err.toString()));
  }

  /** Asserts exit code 0 and returns standard output. */
  String assertSuccess() {
    return assertExitCode(0).out;
  }

  /** Asserts exit code 1 and returns standard output. */
  String assertChecksFailed() {
    return assertExitCode(1).out;
  }

  /** Asserts exit code 2 without a stack trace, and returns standard error. */
  String assertError() {
    assertThat(err).doesNotContain("\tat ");
    return assertExitCode(2).err;
  }

  private CommandResult assertExitCode(int expectedExitCode) {
    assertThat(exitCode).as("exit code; output:%n%s%s", out, err).isEqualTo(expectedExitCode);
    return this;
  }
}
