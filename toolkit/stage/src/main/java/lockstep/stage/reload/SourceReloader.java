package lockstep.stage.reload;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import lockstep.course.ModuleSources;
import lockstep.io.FileWatcher;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.stage.limits.LimitCheckInstrumenter;
import lockstep.stage.reload.ChangeNotifier.Topic;
import lockstep.support.host.UncaughtExceptionReport;
import org.jspecify.annotations.Nullable;

/**
 * Compiles and redeploys the application when its sources change, or reports the error that
 * prevents it.
 */
public final class SourceReloader {

  /**
   * The result of the latest reload.
   *
   * @param version the number of successful deployments
   * @param error why the current sources are not deployed
   */
  public record ReloadStatus(int version, Optional<String> error) {}

  private final SourceSelection selection;
  private final ModuleCompiler compiler;
  private final ReloadableApplication application;
  private final BackgroundCheckRunner checks;
  private final ChangeNotifier notifier;
  private volatile ReloadStatus status = new ReloadStatus(0, Optional.empty());
  private volatile @Nullable ModuleSources deployedSources;
  private @Nullable ModuleSources lastReadSources;

  public SourceReloader(
      SourceSelection selection,
      ModuleCompiler compiler,
      ReloadableApplication application,
      BackgroundCheckRunner checks,
      ChangeNotifier notifier) {
    this.selection = selection;
    this.compiler = compiler;
    this.application = application;
    this.checks = checks;
    this.notifier = notifier;
  }

  public ReloadStatus getStatus() {
    return status;
  }

  /** Returns the sources of the deployed version, or empty before the first deployment. */
  public Optional<ModuleSources> getDeployedSources() {
    return Optional.ofNullable(deployedSources);
  }

  /** Reloads after each change that {@code watcher} detects, until the thread is interrupted. */
  public void watchSources(FileWatcher watcher) throws InterruptedException {
    while (true) {
      try {
        watcher.awaitChanges();
      } catch (IOException e) {
        // The reload reads the same directories, and shows the error on the page if it persists.
      }
      reloadIfChanged();
    }
  }

  /** Redeploys the application and reruns the checks if the selected sources have changed. */
  public synchronized void reloadIfChanged() throws InterruptedException {
    ModuleSources sources;
    try {
      sources = selection.readSources();

    } catch (RuntimeException e) {
      lastReadSources = null;
      publishStatus(
          new ReloadStatus(status.version(), Optional.of(String.valueOf(e.getMessage()))));
      return;
    }
    if (sources.equals(lastReadSources)) {
      return;
    }
    lastReadSources = sources;
    checks.cancelRun();
    compileAndDeploy(sources);
    checks.checkSources(sources);
  }

  /** Restores the sample data and resets the clock. */
  public synchronized void resetData() throws InterruptedException {
    updateStatus(
        () -> {
          application.resetData();
          return status;
        });
  }

  private void compileAndDeploy(ModuleSources sources) throws InterruptedException {
    updateStatus(
        () ->
            switch (compiler.build(sources, List.of())) {
              case BuildResult.Failure failure ->
                  new ReloadStatus(status.version(), Optional.of(failure.message()));
              case BuildResult.Success success -> {
                application.redeployModule(
                    LimitCheckInstrumenter.instrumentClasses(success.compiledModule()));
                deployedSources = sources;
                yield new ReloadStatus(status.version() + 1, Optional.empty());
              }
            });
  }

  // Deployment runs module code, which may throw any Throwable.
  private void updateStatus(Callable<ReloadStatus> update) throws InterruptedException {
    try {
      publishStatus(update.call());
    } catch (InterruptedException e) {
      throw e;
    } catch (Throwable thrown) {
      publishStatus(
          new ReloadStatus(
              status.version(), Optional.of(UncaughtExceptionReport.of(thrown).formatMessage())));
    }
  }

  private void publishStatus(ReloadStatus next) {
    if (!next.equals(status)) {
      status = next;
      notifier.publishChange(Topic.CODE);
    }
  }
}
