package lockstep.race.internal.scheduler;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import javax.sql.DataSource;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.Schema;
import lockstep.race.internal.application.ApplicationKey;
import lockstep.race.internal.application.RunningApplication;
import lockstep.race.internal.cache.BoundedCache;
import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.classloading.IsolatingClassLoader;
import lockstep.race.internal.classloading.SourceLocator;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.DatabaseImage;
import lockstep.race.internal.dependency.ResourceAccess;
import lockstep.race.internal.memory.LibraryCallResolver;
import lockstep.race.internal.memory.SharedStateTracker;
import lockstep.race.internal.model.ScenarioDefinition;
import lockstep.race.internal.serial.OperationHistory;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;
import org.jspecify.annotations.Nullable;

/** The database and the recorders of one execution, shared by the scheduler and the actors. */
public final class ExecutionContext {
  private static final int MAX_CACHED_SITES = 50_000;
  private static final BoundedCache<String, AccessSite> DECODED_SITES =
      new BoundedCache<>(MAX_CACHED_SITES);

  final ScenarioDefinition definition;
  final ExecutionPlan plan;
  final SourceLocator sourceLocator;
  final TimelineRecorder timeline;
  final FaultInjector faults;
  final SharedStateTracker sharedState;
  final LibraryCallResolver libraryCalls;
  final UnobservedSqlMonitor unobservedSql;
  final ConnectionTracker connections = new ConnectionTracker(this);
  final StepRecorder steps = new StepRecorder();
  final LeakDetector leaks = new LeakDetector();
  final WaitSetRegistry waitSets = new WaitSetRegistry();
  final HelperThreads helperThreads = new HelperThreads();

  final OperationHistory history = new OperationHistory();
  final PoolTracker pools = new PoolTracker(this);
  final ScheduleResources resources = new ScheduleResources();
  volatile boolean hasUnusualDeadlockVictim;
  volatile boolean hasStartedApplication;

  /**
   * The context class loader of the first run of the test method, which declares the invariants.
   */
  volatile @Nullable ClassLoader invariantLoader;

  private final DatabaseEngine engine;
  private final String scenarioId;
  private final List<RunningApplication> applications = new CopyOnWriteArrayList<>();
  private Supplier<Optional<Schema>> schema;
  private @Nullable DatabaseBackend backend;

  ExecutionContext(ScenarioSource source, ScenarioLoader loader, ExecutionPlan plan) {
    this.plan = plan;
    engine = source.engine().get();
    schema = loader::findDefaultSchema;
    scenarioId = source.id();
    definition = new ScenarioDefinition(source.defaultLimits());
    sourceLocator = loader.getSourceLocator();
    timeline = new TimelineRecorder(/* showsJavaAccesses= */ !plan.schedule().stops().isEmpty());
    faults = new FaultInjector(plan, definition);
    sharedState = new SharedStateTracker(plan.knowledge());
    libraryCalls = new LibraryCallResolver(plan.knowledge());
    unobservedSql = new UnobservedSqlMonitor(sourceLocator);
  }

  public ScenarioDefinition getDefinition() {
    return definition;
  }

  public synchronized void setSchema(Schema replacement) {
    if (backend != null || !applications.isEmpty()) {
      throw new IllegalStateException("Call race.schema(...) before the database is first used.");
    }
    schema = () -> Optional.of(replacement);
  }

  /** Returns the database for the set-up and the invariants. It is created on first use. */
  public Database getDatabase() throws SQLException {
    return Database.of(unobservedSql.guard(getBackend()));
  }

  /** Returns a data source whose statements the explorer observes. */
  public DataSource createDataSource(boolean schedulesStatements) {
    return Interceptor.around(
        new ConnectionSource(connections::openConnection),
        new SchedulingInterceptor(this, schedulesStatements));
  }

  /** On an actor's thread, adds a scheduling point whose step conflicts with every other step. */
  public void runExplicitStep(String description) {
    if (Thread.currentThread() instanceof ActorThread actor) {
      actor.reachPoint(PausePoint.PointType.STATEMENT, () -> description, /* isObservable= */ true);
      steps.recordAccess(ResourceAccess.UNKNOWN);
      timeline.recordStatement(actor.index, description, () -> "", Optional.empty());
    }
  }

  /** On an actor's thread, adds a note to the timeline. */
  public void recordNote(String text) {
    if (Thread.currentThread() instanceof ActorThread actor) {
      actor.pauseIfWoken();
      timeline.recordNote(actor.index, text);
    }
  }

  public void addResource(AutoCloseable resource) {
    resources.add(resource);
  }

  /** Connects the current server's application to this execution, after starting it if needed. */
  public @Nullable Object attachApplication(
      Race.ApplicationStarter<?> starter, boolean providesDatabase) throws Exception {
    if (!(Thread.currentThread() instanceof CallbackThread)
        || !(Thread.currentThread().getContextClassLoader()
            instanceof IsolatingClassLoader loader)) {
      throw new IllegalStateException(
          "Call race.startOnce(...) from a test method or a @BeforeEach method.");
    }
    ApplicationKey key =
        ApplicationKey.of(starter, scenarioId, engine, schema.get().orElse(new Schema("")));
    RunningApplication application =
        RunningApplication.findOrStart(
            loader,
            key,
            dataSource -> {
              hasStartedApplication = true;
              return starter.start(dataSource);
            });
    applications.add(application);
    helperThreads.addGroup(application.getThreadGroup());
    if (providesDatabase) {
      useApplicationDatabase(application, key.schema());
    }
    application.attach(createDataSource(/* schedulesStatements= */ true));
    return application.getValue();
  }

  void onLibraryCall(AccessSite site, @Nullable Object receiver) {
    if (receiver != null && !applications.isEmpty()) {
      applications.forEach(application -> application.onLibraryCall(site, receiver));
    }
  }

  private synchronized void useApplicationDatabase(
      RunningApplication application, Schema baseSchema) throws SQLException {
    schema = () -> Optional.of(baseSchema);
    Optional<DatabaseImage> image = application.findImage();
    if (image.isPresent() && backend != null) {
      throw new IllegalStateException(
          "The application creates tables or rows, so call race.startOnce(...) before race.setUp(...) and any other use of the database.");
    }
    if (image.isPresent()) {
      backend = image.get().createBackend();
    }
  }

  boolean isRacing() {
    return unobservedSql.isMonitoring();
  }

  AccessSite decodeSite(String encodedSite) {
    return DECODED_SITES.getOrCompute(encodedSite, AccessSite::decode);
  }

  synchronized DatabaseBackend getBackend() throws SQLException {
    if (backend == null) {
      Schema tables =
          schema
              .get()
              .orElseThrow(
                  () ->
                      new IllegalStateException(
                          "There is no schema.sql among the resources of the test's package. Add one, call race.schema(...), or create the tables in race.startOnce(...)."));
      backend = engine.createBackend(tables, /* waitsIndefinitely= */ true);
    }
    return backend;
  }

  synchronized void closeDatabase() throws SQLException {
    if (backend != null) {
      backend.close();
    }
  }
}
