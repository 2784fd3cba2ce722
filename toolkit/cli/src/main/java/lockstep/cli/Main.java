package lockstep.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import lockstep.cli.command.CommandContext;
import lockstep.cli.command.RootCommand;
import lockstep.cli.format.StyledText;
import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseUnavailableException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Executes a command line, and reports any exception as an error message and exit code 2. */
public final class Main {
  private static final int EXIT_ERROR = 2;

  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    // No option has these types, and registering their converters slows start-up.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
    CommandContext context = CommandContext.ofCurrentProcess();
    String inUseFile = System.getProperty("lockstep.inUse");
    if (inUseFile == null) {
      System.exit(run(context, args));
      return;
    }
    // The shared lock prevents a later toolkit build from deleting the jars in use.
    try (FileChannel inUseChannel = FileChannel.open(Path.of(inUseFile))) {
      inUseChannel.lock(0, Long.MAX_VALUE, true);
      System.exit(run(context, args));
    } catch (IOException e) {
      System.exit(reportError(e, context.err()));
    }
  }

  /**
   * Executes one command line without terminating the JVM.
   *
   * @return 0 for success, 1 if checks failed, 2 for a usage error or an internal error
   */
  public static int run(CommandContext context, String... arguments) {
    String[] args = rewriteHelpCommand(arguments);
    try {
      return new RootCommand(context)
          .createCommandLine(args)
          .setOut(context.out())
          .setErr(context.err())
          .setExpandAtFiles(false)
          .setColorScheme(
              CommandLine.Help.defaultColorScheme(
                  context.color() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
          .setParameterExceptionHandler((e, unused) -> reportUsageError(e, context.err()))
          .setExecutionExceptionHandler((e, command, parsed) -> reportError(e, context.err()))
          .execute(args);
    } catch (LockstepException | Error e) {
      // If uncaught, the JVM would exit with code 1, which means that checks failed.
      return reportError(e, context.err());
    }
  }

  /** Rewrites {@code help check} to {@code check --help}. */
  private static String[] rewriteHelpCommand(String[] args) {
    return args.length > 0 && args[0].equals("help")
        ? Stream.concat(Stream.of(args).skip(1), Stream.of("--help")).toArray(String[]::new)
        : args;
  }

  private static int reportUsageError(ParameterException e, PrintWriter err) {
    String command = e.getCommandLine().getCommandSpec().qualifiedName();
    printErrorMessage(e, err);
    if (e instanceof UnmatchedArgumentException unmatched
        && unmatched.getUnmatched().stream().allMatch(RootCommand::isSelection)) {
      err.println(RootCommand.SEPARATOR_HINT);
    }
    err.println("See " + command.replace("lockstep", StyledText.LAUNCHER) + " --help");
    return EXIT_ERROR;
  }

  /** Masks passwords, because a usage error may quote a JDBC URL. */
  private static void printErrorMessage(Exception e, PrintWriter err) {
    err.println(
        "lockstep: " + String.valueOf(e.getMessage()).replaceAll("(?i)(password=)[^&']+", "$1***"));
  }

  private static int reportError(Throwable thrown, PrintWriter err) {
    switch (thrown) {
      case UncheckedIOException e -> reportError(Objects.requireNonNull(e.getCause()), err);
      case LockstepException e -> printErrorMessage(e, err);
      case DatabaseUnavailableException e -> printErrorMessage(e, err);
      case NoSuchFileException e -> err.println("lockstep: " + e.getFile() + " is missing.");
      case AccessDeniedException e -> err.println("lockstep: permission denied for " + e.getFile());
      case IOException e -> err.println("lockstep: cannot read or write a file: " + e);
      default -> {
        err.println("lockstep: internal error. It is not caused by your code.");
        thrown.printStackTrace(err);
      }
    }
    return EXIT_ERROR;
  }
}
