package lockstep.stage.reload;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import lockstep.race.db.Database;
import lockstep.race.db.DatabaseEngine;
import lockstep.runner.compile.CompiledModule;
import lockstep.stage.data.SqlLog;
import lockstep.stage.data.SqlRecorder;
import lockstep.stage.data.TableChangeTracker;
import lockstep.stage.limits.ExecutionLimiter;
import lockstep.stage.reload.ChangeNotifier.Topic;
import lockstep.support.ManualClock;
import lockstep.support.WebApplication;
import lockstep.support.host.ApplicationDeployment;
import lockstep.support.host.ContextLoaderScope;
import lockstep.support.host.SampleData;
import lockstep.support.host.WebHost;
import lockstep.support.page.Link;
import org.jspecify.annotations.Nullable;

/**
 * The module's deployed application. Its database, clock and SQL log are kept across redeployments.
 */
public final class ReloadableApplication implements AutoCloseable {
  /** The user name with which the lecture page requests the application's panels. */
  public static final String LECTURER_USER = "lecturer";

  private static final Duration CPU_LIMIT = Duration.ofSeconds(2);
  // Loading and starting a framework takes longer than the usual limit.
  private static final Duration CPU_LIMIT_WITH_LIBRARIES = Duration.ofSeconds(15);

  /** The tables, panels and clock buttons that the application declares for the lecture page. */
  public record DisplayOptions(List<String> tables, List<Link> panels, List<Duration> clockSteps) {}

  private record ApplicationState(
      Database database, TableChangeTracker tableTracker, ManualClock clock) {}

  private record DeployedVersion(
      CompiledModule compiledModule,
      WebApplication application,
      SqlRecorder recorder,
      DisplayOptions displayOptions,
      ApplicationState state) {}

  private final String className;
  private final DatabaseEngine engine;
  private final WebHost host;
  private final ChangeNotifier notifier;
  private final SqlLog log = new SqlLog();
  private volatile @Nullable DeployedVersion deployedVersion;

  public ReloadableApplication(
      String className, DatabaseEngine engine, WebHost host, ChangeNotifier notifier) {
    this.className = className;
    this.engine = engine;
    this.host = host;
    this.notifier = notifier;
  }

  /**
   * Deploys {@code compiledModule} on the existing database. If that fails, the previous version
   * stays deployed.
   */
  synchronized void redeployModule(CompiledModule compiledModule) throws Exception {
    DeployedVersion previous = deployedVersion;
    deployModule(compiledModule, previous == null ? null : previous.state());
  }

  /**
   * Redeploys the current version with a new sample database, a new class loader and a new clock.
   */
  synchronized void resetData() throws Exception {
    DeployedVersion previous = deployedVersion;
    if (previous != null) {
      deployModule(previous.compiledModule(), null);
      previous.state().database().close();
    }
  }

  public void advanceClock(Duration duration) {
    getDeployedVersion().ifPresent(version -> version.state().clock().advance(duration));
    notifier.publishChange(Topic.DATA, Topic.PANELS);
  }

  public void clearLog() {
    log.clear();
    notifier.publishChange(Topic.DATA);
  }

  public List<SqlLog.LogEntry> getSqlLogEntries() {
    return log.getEntries();
  }

  public Optional<TableChangeTracker> getTableTracker() {
    return getDeployedVersion().map(version -> version.state().tableTracker());
  }

  public Optional<Instant> getClockInstant() {
    return getDeployedVersion().map(version -> version.state().clock().instant());
  }

  public DisplayOptions getDisplayOptions() {
    return getDeployedVersion()
        .map(DeployedVersion::displayOptions)
        .orElse(new DisplayOptions(List.of(), List.of(), List.of()));
  }

  @Override
  public synchronized void close() throws SQLException {
    DeployedVersion previous = deployedVersion;
    deployedVersion = null;
    if (previous != null) {
      undeployVersion(previous);
      previous.state().database().close();
    }
  }

  private static Duration getCpuLimit(CompiledModule compiledModule) {
    return compiledModule.libraries().isEmpty() ? CPU_LIMIT : CPU_LIMIT_WITH_LIBRARIES;
  }

  /** Closes an application that is {@link AutoCloseable}, so that its classes can be unloaded. */
  private static void undeployVersion(DeployedVersion version) {
    version.recorder().undeployApplication();
    if (version.application() instanceof AutoCloseable application) {
      try (ExecutionLimiter limiter =
          ExecutionLimiter.limitCurrentThread(getCpuLimit(version.compiledModule()))) {
        application.close();
      } catch (Exception | Error e) {
        // The version is no longer in use, so this must not fail the deployment of its successor.
        System.err.println("Cannot close " + application.getClass().getName() + ": " + e);
      }
    }
  }

  private Optional<DeployedVersion> getDeployedVersion() {
    return Optional.ofNullable(deployedVersion);
  }

  private void deployModule(CompiledModule compiledModule, @Nullable ApplicationState existingState)
      throws Exception {
    Optional<DeployedVersion> previous = getDeployedVersion();
    ClassLoader loader = compiledModule.createClassLoader();
    try (ExecutionLimiter limiter =
            ExecutionLimiter.limitCurrentThread(getCpuLimit(compiledModule));
        ContextLoaderScope scope = new ContextLoaderScope(loader)) {
      WebApplication application =
          loader
              .loadClass(className)
              .asSubclass(WebApplication.class)
              .getConstructor()
              .newInstance();
      ApplicationState state =
          existingState == null ? createInitialState(application) : existingState;
      try {
        deployApplication(compiledModule, application, state);
      } catch (RuntimeException | Error e) {
        if (existingState == null) {
          state.database().close();
        }
        throw e;
      }
    }
    previous.ifPresent(ReloadableApplication::undeployVersion);
    if (existingState == null) {
      log.clear();
      notifier.publishChange(Topic.RESTART);
    }
    notifier.publishChange(Topic.DATA, Topic.PANELS);
  }

  private void deployApplication(
      CompiledModule compiledModule, WebApplication application, ApplicationState state) {
    SqlRecorder recorder = new SqlRecorder(log);
    DisplayOptions displayOptions =
        new DisplayOptions(application.tables(), application.panels(), application.clockSteps());
    WebApplication filteredApplication =
        (routes, dataSource, clock) -> {
          routes.filter(
              new RequestMonitoringFilter(
                  recorder, getCpuLimit(compiledModule), this::refreshAfterRequest));
          application.install(routes, dataSource, clock);
        };
    host.setDeployment(
        ApplicationDeployment.of(
            filteredApplication,
            recorder.wrapDataSource(state.database().dataSource()),
            state.clock()));
    deployedVersion =
        new DeployedVersion(compiledModule, application, recorder, displayOptions, state);
    state.tableTracker().refreshTables(displayOptions.tables());
  }

  private void refreshAfterRequest(String user) {
    getDeployedVersion()
        .ifPresent(
            version ->
                version.state().tableTracker().refreshTables(version.displayOptions().tables()));
    notifier.publishChange(Topic.DATA);
    // A panel that sent this request is already navigating, and a refresh would cancel that
    // navigation.
    if (!user.equals(LECTURER_USER)) {
      notifier.publishChange(Topic.PANELS);
    }
  }

  private ApplicationState createInitialState(WebApplication application)
      throws SQLException, IOException {
    Database database = SampleData.of(application, engine);
    return new ApplicationState(
        database, new TableChangeTracker(database.dataSource()), new ManualClock());
  }
}
