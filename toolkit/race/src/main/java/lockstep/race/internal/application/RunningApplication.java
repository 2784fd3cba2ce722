package lockstep.race.internal.application;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.sql.DataSource;
import lockstep.race.Race;
import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.classloading.IsolatingClassLoader;
import lockstep.race.internal.classloading.RetainedState;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.DatabaseImage;
import lockstep.race.internal.memory.LibraryModel;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.spi.ManagedApplication;
import org.jspecify.annotations.Nullable;

/** An application that was started once, on a data source that follows the current schedule. */
public final class RunningApplication implements RetainedState {
  private static final System.Logger LOGGER = System.getLogger(RunningApplication.class.getName());
  private static final Set<String> REPORTED_FIELDS = ConcurrentHashMap.newKeySet();

  private final ApplicationKey key;
  private final IsolatingClassLoader loader;
  private final ThreadGroup threadGroup = Thread.currentThread().getThreadGroup();
  private final StateSnapshot snapshot = new StateSnapshot();
  private volatile @Nullable DataSource currentSource;
  private volatile @Nullable String unrestorableField;
  private @Nullable Object value;
  private @Nullable DatabaseImage image;

  private RunningApplication(ApplicationKey key, IsolatingClassLoader loader) {
    this.key = key;
    this.loader = loader;
  }

  /** Returns the application that {@code loader} retains for {@code key}, or starts it. */
  public static RunningApplication findOrStart(
      IsolatingClassLoader loader, ApplicationKey key, Race.ApplicationStarter<?> starter)
      throws Exception {
    if (loader.getRetainedState() instanceof RunningApplication running
        && running.key.equals(key)) {
      return running;
    }
    loader.setRetainedState(null);
    RunningApplication application = new RunningApplication(key, loader);
    try {
      application.start(starter);
    } catch (Exception | Error e) {
      application.close();
      throw e;
    }
    loader.setRetainedState(application);
    loader.getStatefulClasses().forEach(application::onClassInitialized);
    return application;
  }

  public @Nullable Object getValue() {
    return value;
  }

  /** Returns the group of the threads that the application created during its start. */
  public ThreadGroup getThreadGroup() {
    return threadGroup;
  }

  /** Returns the database as the start left it, or empty if the start did not change it. */
  public Optional<DatabaseImage> findImage() {
    return Optional.ofNullable(image);
  }

  /** Sends the application's connections to {@code source} until the next {@link #restore}. */
  public void attach(DataSource source) {
    currentSource = source;
  }

  /** Records that application code calls a method of a library object. */
  public void onLibraryCall(AccessSite site, Object receiver) {
    String field = snapshot.findUnrestorableField(receiver);
    if (field != null && LibraryModel.writesReceiver(site, receiver)) {
      unrestorableField = field;
    }
  }

  @Override
  public void onClassInitialized(Class<?> type) {
    snapshot.addStaticFields(type);
  }

  @Override
  public boolean restore() {
    currentSource = null;
    String field = unrestorableField;
    if (field != null && REPORTED_FIELDS.add(field)) {
      LOGGER.log(
          System.Logger.Level.WARNING,
          "The application is started again for each schedule, which is slow, because the explorer"
              + " cannot restore the library object in "
              + field
              + ".");
    }
    if (field != null || (image != null && !image.isUsable())) {
      return false;
    }
    resetFrameworks();
    return snapshot.restore();
  }

  @Override
  public void close() {
    Thread thread = Thread.currentThread();
    ClassLoader previousLoader = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    // A framework may drop the tables that it created.
    try (DatabaseImage saved = image;
        DatabaseBackend backend =
            saved != null && saved.isUsable() ? saved.createBackend() : null) {
      currentSource = backend == null ? null : new ConnectionSource(backend::connect);
      if (value instanceof AutoCloseable closeable) {
        closeable.close();
      }
    } catch (Exception e) {
      LOGGER.log(System.Logger.Level.WARNING, "The application of a race did not stop cleanly.", e);
    } finally {
      currentSource = null;
      thread.setContextClassLoader(previousLoader);
    }
  }

  private void start(Race.ApplicationStarter<?> starter) throws Exception {
    Collection<Object> createdObjects = new ConcurrentLinkedDeque<>();
    loader.setConstructionListener(createdObjects::add);
    try (DatabaseBackend backend =
        key.engine().createBackend(key.schema(), /* waitsIndefinitely= */ true)) {
      StartUpMonitor monitor = new StartUpMonitor();
      currentSource = Interceptor.around(new ConnectionSource(backend::connect), monitor);
      value = starter.start(new ConnectionSource(this::openConnection));
      monitor.requireClosedConnections();
      image = monitor.hasWritten() ? backend.saveImage() : null;
    } finally {
      currentSource = null;
      loader.setConstructionListener(null);
    }
    if (value instanceof ManagedApplication container) {
      container.getComponents().forEach(snapshot::addRoot);
    } else if (value != null) {
      snapshot.addRoot(value);
    }
    createdObjects.forEach(snapshot::addRoot);
    resetFrameworks();
  }

  private void resetFrameworks() {
    if (value instanceof ManagedApplication container) {
      container.reset();
    }
    snapshot.getPersistenceUnits().forEach(PersistenceUnitReset::run);
  }

  private Connection openConnection() throws SQLException {
    DataSource source = currentSource;
    if (source == null) {
      throw new SQLException("The application has no database between two schedules.", "08003");
    }
    return source.getConnection();
  }
}
