package lockstep.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import lockstep.cli.format.BackupFormatter;
import lockstep.cli.format.ProgressFormatter;
import lockstep.cli.format.StyledText;
import lockstep.cli.format.TextStyle;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleLibraries;
import lockstep.course.backup.BackupStore;
import lockstep.course.handout.OutdatedExercises;
import lockstep.io.LockstepException;
import lockstep.io.VersionedJson;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/**
 * The base class of all commands. To add one, extend this class and register it in {@link
 * Subcommand}. A command returns {@link #EXIT_OK} or {@link #EXIT_CHECKS_FAILED}, and reports an
 * error by throwing {@link LockstepException}.
 */
public abstract class CourseCommand implements Callable<Integer> {
  protected static final int EXIT_OK = 0;
  protected static final int EXIT_CHECKS_FAILED = 1;
  protected static final String SELECTION_DESCRIPTION =
      "An exercise (3.1), a module (03), or a comma-separated list of these.";

  @ParentCommand private @Nullable RootCommand parent;
  private @Nullable Course course;

  protected CommandContext getContext() {
    return Objects.requireNonNull(parent).getContext();
  }

  /** Runs before {@link #call}, so that no command sees a partly applied change. */
  void rollBackInterruptedCommand() throws IOException {
    new BackupStore(getContext().root())
        .rollBackInterruptedCommand()
        .ifPresent(rollback -> printWarning(BackupFormatter.formatRollback(rollback)));
  }

  protected final Course getCourse() {
    if (course == null) {
      course = Course.load(getContext().root());
    }
    return course;
  }

  /** Returns the selected exercises, or all exercises if {@code selection} is null. */
  protected final List<ExerciseDefinition> selectExercises(@Nullable String selection) {
    return selection == null ? getCourse().getExercises() : getCourse().selectExercises(selection);
  }

  /** Warns about exercises whose checks are from an earlier release, and returns the others. */
  final List<ExerciseDefinition> skipOutdatedExercises(List<ExerciseDefinition> exercises) {
    List<ExerciseDefinition> outdated = OutdatedExercises.findOutdated(getCourse(), exercises);
    if (!outdated.isEmpty()) {
      printWarning(
          new StyledText()
              .addBlock(0, TextStyle.PLAIN, OutdatedExercises.formatMessage(getCourse(), outdated))
              .addLine());
    }
    return exercises.stream().filter(exercise -> !outdated.contains(exercise)).toList();
  }

  /**
   * Like {@link #skipOutdatedExercises}, for a command that needs at least one exercise.
   *
   * @throws LockstepException if all of {@code exercises} are outdated
   */
  final List<ExerciseDefinition> requireRunnableExercises(List<ExerciseDefinition> exercises) {
    if (OutdatedExercises.findOutdated(getCourse(), exercises).equals(exercises)) {
      throw new LockstepException(OutdatedExercises.formatMessage(getCourse(), exercises));
    }
    return skipOutdatedExercises(exercises);
  }

  /** Returns the distinct modules that contain {@code exercises}. */
  protected final List<CourseModule> getModulesOf(List<ExerciseDefinition> exercises) {
    return exercises.stream()
        .map(ExerciseDefinition::moduleName)
        .distinct()
        .map(getCourse()::getModule)
        .toList();
  }

  /**
   * Checks that the modules of {@code exercises} have solutions, which a handout does not include.
   *
   * @param command the command name for the error message
   * @throws LockstepException if a module has no solutions
   */
  protected final void requireSolutions(String command, List<ExerciseDefinition> exercises) {
    for (CourseModule module : getModulesOf(exercises)) {
      if (!module.hasSolutions()) {
        throw new LockstepException(
            "'%s' requires the solutions, but the directory solutions/%s does not exist."
                .formatted(command, module.name()));
      }
    }
  }

  /** Downloads the missing libraries of the modules of {@code exercises}, and says so. */
  protected final void downloadLibraries(List<ExerciseDefinition> exercises)
      throws InterruptedException {
    for (CourseModule module : getModulesOf(exercises)) {
      ModuleLibraries libraries = ModuleLibraries.of(module);
      if (libraries.needsDownload()) {
        printWarning(new StyledText().addLine(ProgressFormatter.formatDownloadNotice(module)));
        libraries.resolveJars();
      }
    }
  }

  protected final void print(StyledText text) {
    text.print(getContext().out(), getContext().color());
  }

  protected final void print(String lines) {
    print(new StyledText().addBlock(0, TextStyle.PLAIN, lines));
  }

  /** Prints to standard error, so that JSON output stays valid. */
  protected final void printWarning(StyledText text) {
    text.print(getContext().err(), false);
  }

  final void printJson(JsonNode json) throws IOException {
    getContext().out().print(VersionedJson.toText(json));
    getContext().out().flush();
  }
}
