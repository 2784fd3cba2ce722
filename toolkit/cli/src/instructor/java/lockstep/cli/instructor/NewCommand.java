package lockstep.cli.instructor;

import java.io.IOException;
import lockstep.authoring.scaffold.ExerciseKind;
import lockstep.authoring.scaffold.ExerciseScaffold;
import lockstep.cli.command.CourseCommand;
import lockstep.cli.format.StyledText;
import lockstep.course.backup.BackupRecord;
import lockstep.course.backup.BackupStore;
import lockstep.io.LockstepException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "new",
    customSynopsis = {
      "lockstep new exercise MODULE CLASS [--title TITLE] [--race-test]",
      "       lockstep new module NAME CLASS [--title TITLE] [--race-test]"
    },
    description = "Generate an example exercise or module to edit.",
    footer = {
      "",
      "Examples:",
      "  lockstep new exercise 03 SeatBooking --title \"The last seat\"",
      "  lockstep new module audit-log AuditTrail"
    })
final class NewCommand extends CourseCommand {
  @Parameters(index = "0", paramLabel = "exercise|module", description = "What to add.")
  private String kind = "";

  @Parameters(
      index = "1",
      paramLabel = "MODULE|NAME",
      description = "The module to add to, or the name of the new one.")
  private String moduleName = "";

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "CLASS",
      description = "The class that students edit. Default: SeatBooking.")
  private String className = "SeatBooking";

  @Option(
      names = "--title",
      paramLabel = "TITLE",
      description = "The title. Default: derived from the name.")
  private @Nullable String title;

  @Option(
      names = "--race-test",
      description = "Generate an exercise in which students write the race test.")
  private boolean isRaceTest;

  @Override
  public Integer call() throws IOException {
    requireSolutions("new", getCourse().getExercises());
    ExerciseKind exerciseKind = isRaceTest ? ExerciseKind.RACE_TEST : ExerciseKind.IMPLEMENTATION;
    ExerciseScaffold scaffold =
        switch (kind) {
          case "exercise" ->
              ExerciseScaffold.forNewExercise(
                  getCourse(),
                  getCourse().getModule(moduleName),
                  className,
                  resolveTitle(className),
                  exerciseKind);
          case "module" ->
              ExerciseScaffold.forNewModule(
                  getCourse(), moduleName, className, resolveTitle(moduleName), exerciseKind);
          default ->
              throw new LockstepException(
                  "Expected 'exercise' or 'module' after 'new', but got '" + kind + "'.");
        };
    BackupRecord backup =
        new BackupStore(getCourse().root())
            .applyChanges(
                String.join(" ", "new", kind, moduleName, className), scaffold.getChanges())
            .orElseThrow();
    StyledText text = new StyledText().addLine("Added exercise " + scaffold.getExerciseId() + ":");
    backup.files().forEach(file -> text.addLine("  " + file.path()));
    print(
        text.addLine(
            "Edit it as described in docs/writing-exercises.md, then run: %s verify %s"
                .formatted(StyledText.LAUNCHER, scaffold.getExerciseId())));
    return EXIT_OK;
  }

  private String resolveTitle(String name) {
    if (title != null && title.isBlank()) {
      throw new LockstepException("--title must not be blank.");
    }
    return title != null ? title : ExerciseScaffold.toTitle(name);
  }
}
