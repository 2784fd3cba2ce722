package lockstep.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lockstep.cli.format.StyledText;
import lockstep.cli.watch.WatchMode;
import lockstep.course.CourseLayout;
import lockstep.course.ExerciseDefinition;
import lockstep.io.LockstepException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** Registers the subcommands, and runs watch mode if none is given. */
@Command(
    name = "lockstep",
    customSynopsis = {"lockstep [SEL] [--watch] [--db URL]", "       lockstep COMMAND [ARGUMENTS]"},
    description = {
      "",
      "Without a command, shows your first unsolved exercise and checks it again on each save.",
      ""
    },
    commandListHeading = "%nCommands:%n",
    footer = {"", "Exit codes: 0 success, 1 checks failed, 2 usage error or internal error."})
public final class RootCommand extends CourseCommand {
  public static final String SEPARATOR_HINT = "Separate exercises with commas, not spaces: 3.1,3.2";

  private final CommandContext context;

  @Spec private CommandLine.Model.@Nullable CommandSpec spec;

  @Parameters(index = "0", arity = "0..1", paramLabel = "SEL", description = SELECTION_DESCRIPTION)
  private @Nullable String selection;

  /** Accepts extra arguments, so that "chek 3.1" is reported as an unknown command. */
  @Parameters(index = "1..*", hidden = true)
  private List<String> extraArguments = new ArrayList<>();

  @Option(names = "--watch", description = "Run watch mode even without a terminal.")
  private boolean watch;

  @Mixin private DatabaseOption database = new DatabaseOption();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", description = "Show the versions of Lockstep and Java.")
  private boolean version;

  public RootCommand(CommandContext context) {
    this.context = context;
  }

  /**
   * Creates the parser for {@code args}. If the first argument is a subcommand, only that one is
   * registered, because each takes several milliseconds.
   *
   * @throws LockstepException if the subcommand is not part of this build
   */
  public CommandLine createCommandLine(String... args) {
    CommandLine commandLine = new CommandLine(this);
    Optional<Subcommand> requested =
        args.length == 0 ? Optional.empty() : Subcommand.findByName(args[0]);
    if (requested.isPresent()) {
      Optional<Class<?>> commandClass = requested.get().loadClass();
      if (commandClass.isEmpty()) {
        throw new LockstepException(
            "'%s' is an instructor command and is not included in a handout. See %s --help"
                .formatted(args[0], StyledText.LAUNCHER));
      }
      commandLine.addSubcommand(commandClass.get());
    } else {
      addAllSubcommands(commandLine);
    }
    return commandLine.setExecutionStrategy(RootCommand::execute);
  }

  private void addAllSubcommands(CommandLine commandLine) {
    boolean hasSolutions =
        Files.isDirectory(context.root().resolve(CourseLayout.SOLUTIONS_DIRECTORY));
    for (Subcommand subcommand : Subcommand.values()) {
      if (hasSolutions || !subcommand.requiresSolutions()) {
        subcommand.loadClass().ifPresent(commandLine::addSubcommand);
      }
    }
  }

  /** Rejects arguments before a subcommand: "--db URL check" would otherwise ignore the URL. */
  private static int execute(ParseResult parsed) {
    if (parsed.hasSubcommand()
        && !parsed.isUsageHelpRequested()
        && !parsed.matchedArgs().isEmpty()) {
      throw new ParameterException(
          parsed.subcommand().commandSpec().commandLine(),
          "Put the command first: "
              + StyledText.LAUNCHER
              + " "
              + parsed.subcommand().commandSpec().name()
              + " ...");
    }
    CommandLine commandLine = parsed.asCommandLineList().getLast();
    try {
      commandLine.<CourseCommand>getCommand().rollBackInterruptedCommand();
    } catch (IOException | RuntimeException e) {
      throw new CommandLine.ExecutionException(commandLine, "The rollback failed.", e);
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  @Override
  protected CommandContext getContext() {
    return context;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (version) {
      print(
          "Lockstep %s on Java %s"
              .formatted(getClass().getPackage().getImplementationVersion(), Runtime.version()));
      return EXIT_OK;
    }
    if (selection != null && !isSelection(selection)) {
      throw createUnknownCommandException(selection);
    }
    if (!extraArguments.isEmpty()) {
      throw new LockstepException(SEPARATOR_HINT);
    }
    List<ExerciseDefinition> selected = selectExercises(selection);
    List<ExerciseDefinition> runnable = requireRunnableExercises(selected);
    boolean skipsNone = runnable.equals(selected);
    WatchMode watchMode =
        new WatchMode(
            getCourse(),
            skipsNone ? selection : getCourse().formatSelection(runnable, ","),
            database.connectEngine());
    if (context.terminal()) {
      print(watchMode.runInTerminal(context.color()));
    } else if (watch) {
      print(watchMode.runOnStreams(context.in(), context.out()));
    } else {
      return watchMode.runOnce(context.out()) && skipsNone ? EXIT_OK : EXIT_CHECKS_FAILED;
    }
    return EXIT_OK;
  }

  /** Returns whether {@code argument} starts like an exercise id or a module name. */
  public static boolean isSelection(String argument) {
    return argument.matches("\\s*(\\d|module-).*");
  }

  private ParameterException createUnknownCommandException(String argument) {
    CommandLine commands = Objects.requireNonNull(spec).commandLine();
    return new ParameterException(
        commands,
        "'%s' is not a command, exercise or module. Commands: %s."
            .formatted(argument, String.join(", ", commands.getSubcommands().keySet())));
  }
}
