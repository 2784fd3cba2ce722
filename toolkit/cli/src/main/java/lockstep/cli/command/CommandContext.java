package lockstep.cli.command;

import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The process environment of a command. Tests supply their own.
 *
 * @param root the root directory of the course
 * @param terminal whether both standard input and standard output are a terminal
 * @param color whether the output may contain ANSI color codes
 */
public record CommandContext(
    Path root, InputStream in, PrintWriter out, PrintWriter err, boolean terminal, boolean color) {

  // Set by Windows Terminal, VS Code, IntelliJ IDEA and Git Bash, in this order.
  private static final List<String> ANSI_TERMINAL_VARIABLES =
      List.of("WT_SESSION", "TERM_PROGRAM", "TERMINAL_EMULATOR", "TERM");

  // The launcher sets jdk.console, so System.console() is null without a terminal on every JDK.
  @SuppressWarnings("SystemConsoleNull")
  public static CommandContext ofCurrentProcess() {
    boolean terminal = System.console() != null && !"dumb".equals(System.getenv("TERM"));
    return new CommandContext(
        Path.of(System.getProperty("lockstep.root", "")).toAbsolutePath().normalize(),
        System.in,
        new PrintWriter(System.out, true, System.out.charset()),
        new PrintWriter(System.err, true, System.err.charset()),
        terminal,
        terminal && isColorSupported(System.getProperty("os.name"), System.getenv()));
  }

  /** The classic Windows console prints ANSI codes as text, and sets no variable of its own. */
  static boolean isColorSupported(String operatingSystem, Map<String, String> environment) {
    return environment.getOrDefault("NO_COLOR", "").isEmpty()
        && (!operatingSystem.startsWith("Windows")
            || "ON".equals(environment.get("ConEmuANSI"))
            || ANSI_TERMINAL_VARIABLES.stream().anyMatch(environment::containsKey));
  }
}
