package lockstep.stage;

import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.io.FileWatcher;
import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.DatabaseServer;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.RunOptions;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.stage.reload.BackgroundCheckRunner;
import lockstep.stage.reload.ChangeNotifier;
import lockstep.stage.reload.ReloadableApplication;
import lockstep.stage.reload.SourceReloader;
import lockstep.stage.reload.SourceSelection;
import lockstep.stage.web.AnomaliesPage;
import lockstep.stage.web.EventStreamHandler;
import lockstep.stage.web.LecturePage;
import lockstep.stage.web.LectureRouter;
import lockstep.stage.web.StaticResources;
import lockstep.stage.web.StepperPage;
import lockstep.support.host.WebHost;

/** Serves the lecture page of one module on the loopback address. */
public final class LectureServer implements AutoCloseable {
  private final FileWatcher watcher;
  private final WebHost host;
  private final ModuleCompiler compiler;
  private final ExerciseRunner runner;
  private final ReloadableApplication application;
  private final BackgroundCheckRunner checks;
  private final SourceReloader reloader;

  private LectureServer(
      Course course,
      SourceSelection selection,
      String applicationClassName,
      int port,
      DatabaseEngine engine)
      throws IOException {
    // Created before the first reload, so that a save during startup is detected.
    watcher = selection.createWatcher();
    ChangeNotifier notifier = new ChangeNotifier();
    LectureRouter routes = new LectureRouter();
    host =
        WebHost.start(
            port, routes, new EventStreamHandler(notifier), StaticResources.createHandler());
    compiler = new ModuleCompiler(course);
    runner = new ExerciseRunner(course, compiler);
    runner.warmUp();
    application = new ReloadableApplication(applicationClassName, engine, host, notifier);
    RunOptions options = RunOptions.ALL.withDatabaseEngine(engine);
    checks = new BackgroundCheckRunner(runner, options, selection.getInitialExercise(), notifier);
    reloader = new SourceReloader(selection, compiler, application, checks, notifier);

    String label =
        selection.getLabel()
            + (engine instanceof DatabaseServer ? " on " + engine.getProductName() : "");
    new LecturePage(selection, label, application, reloader, checks, notifier)
        .registerRoutes(routes);
    new StepperPage(compiler, reloader, checks, engine).registerRoutes(routes);
    new AnomaliesPage(engine).registerRoutes(routes);
  }

  /**
   * Starts the server and deploys the selected sources. A compile error is shown on the page.
   *
   * @param port the TCP port, or 0 for any free port
   * @param engine the database engine of the application, the races and the checks
   * @throws LockstepException if {@code port} cannot be bound, or the module declares no
   *     application
   */
  public static LectureServer start(
      Course course, SourceSelection selection, int port, DatabaseEngine engine)
      throws InterruptedException {
    String applicationClassName =
        selection
            .module()
            .application()
            .orElseThrow(
                () ->
                    new LockstepException(
                        selection.module().name()
                            + " has no web application: its "
                            + CourseLayout.MANIFEST_FILE
                            + " has no \"application\" key."));
    try {
      LectureServer lectureServer =
          new LectureServer(course, selection, applicationClassName, port, engine);
      lectureServer.reloader.reloadIfChanged();
      return lectureServer;
    } catch (IOException e) {
      throw new LockstepException(String.valueOf(e.getMessage()), e);
    }
  }

  public URI getBaseUri() {
    return host.getBaseUri();
  }

  /** Reloads the application whenever a source file changes, until the thread is interrupted. */
  public void watchSources() throws InterruptedException {
    reloader.watchSources(watcher);
  }

  @Override
  public void close() throws SQLException {
    host.close();
    checks.close();
    runner.close();
    compiler.close();
    application.close();
  }
}
