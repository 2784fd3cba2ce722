package lockstep.cli.command;

import java.sql.SQLException;
import lockstep.course.CourseModule;
import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseEngine;
import lockstep.stage.LectureServer;
import lockstep.stage.reload.SourceSelection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lecture",
    description = {
      "Serve a module's application for two users, with their SQL.",
      "The page can also run a race one statement at a time. Saved files are reloaded."
    })
final class LectureCommand extends CourseCommand {
  @Parameters(paramLabel = "MODULE", description = "A module, such as 03.")
  private String moduleName = "";

  @Option(names = "--solved", description = "Run the solutions instead of your files.")
  private boolean solved;

  @Option(
      names = "--live",
      paramLabel = "ID",
      description = "Run your files for this exercise, and the solutions for all others.")
  private @Nullable String liveExerciseId;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The HTTP port, or 0 for any free port. Default: ${DEFAULT-VALUE}.")
  private int port = 7878;

  @Mixin private DatabaseOption database = new DatabaseOption();

  @Override
  public Integer call() throws SQLException, InterruptedException {
    SourceSelection sources = selectSources(getCourse().getModule(moduleName));
    requireRunnableExercises(sources.module().exercises());
    downloadLibraries(sources.module().exercises());
    DatabaseEngine engine = database.connectEngine();
    try (LectureServer server = LectureServer.start(getCourse(), sources, port, engine)) {
      print(
          "%s (%s, on %s) is at %s\nPress Ctrl+C to stop the server."
              .formatted(
                  sources.module().title(),
                  sources.getLabel(),
                  engine.getProductName(),
                  server.getBaseUri()));
      server.watchSources();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return EXIT_OK;
  }

  private SourceSelection selectSources(CourseModule courseModule) {
    if (liveExerciseId == null) {
      return solved
          ? SourceSelection.ofSolutions(courseModule)
          : SourceSelection.ofWorkingTree(courseModule);
    }
    if (solved) {
      throw new LockstepException(
          "Use --solved or --live, not both: --live runs the solutions of all other exercises.");
    }
    return SourceSelection.ofLiveExercise(courseModule, getCourse().getExercise(liveExerciseId));
  }
}
