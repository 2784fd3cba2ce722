package lockstep.race.internal.scheduler;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import lockstep.race.Verdict;
import lockstep.race.internal.classloading.SourceLocator;
import lockstep.race.internal.db.DatabaseBackend;
import lockstep.race.internal.db.DatabaseImage;
import lockstep.race.internal.db.DirectSqlListener;
import lockstep.race.internal.db.LockWaitDetector;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;
import org.jspecify.annotations.Nullable;

/**
 * Fails an execution in which SQL runs outside the scheduler's control, where it could race unseen.
 */
final class UnobservedSqlMonitor {
  private final SourceLocator sourceLocator;
  private final AtomicReference<@Nullable String> firstReport = new AtomicReference<>();
  private volatile @Nullable Thread schedulerThread;

  UnobservedSqlMonitor(SourceLocator sourceLocator) {
    this.sourceLocator = sourceLocator;
  }

  /** Starts or continues monitoring. The caller may read the database between steps. */
  void setSchedulerThread(@Nullable Thread thread) {
    schedulerThread = thread;
  }

  boolean isMonitoring() {
    return schedulerThread != null;
  }

  /** Throws if the current thread is neither an actor, a callback nor the scheduler. */
  @SuppressWarnings("ReferenceEquality")
  void requireKnownThread() throws SQLException {
    Thread thread = Thread.currentThread();
    if (isMonitoring() && thread != schedulerThread && !(thread instanceof ManagedThread)) {
      throw report(
          "Thread '%s' executed SQL%s, but it is not an actor, so the explorer cannot schedule its statements. Execute them on the actor's own thread, for example with a direct executor, or declare that work as another actor."
              .formatted(
                  thread.getName().isEmpty() ? "(unnamed)" : thread.getName(), formatCaller()));
    }
  }

  SQLException reportDirectSql() {
    return report(
        "Thread '%s' executed SQL%s on a DataSource that the explorer does not observe. Give the code under test race.dataSource()."
            .formatted(Thread.currentThread().getName(), formatCaller()));
  }

  void throwIfReported() {
    String message = firstReport.get();
    if (message != null) {
      throw new ScheduleAbortedException(Verdict.UNOBSERVED_SQL, message);
    }
  }

  /** Returns a view of {@code backend} that reports its use by an actor or an unknown thread. */
  DatabaseBackend guard(DatabaseBackend backend) {
    DataSource guardedSource =
        Interceptor.around(new ConnectionSource(backend::connect), this::interceptDirectCall);
    return new DatabaseBackend() {
      @Override
      public Connection getOwnerConnection(String sql) throws SQLException {
        requireKnownThread();
        return backend.getOwnerConnection(sql);
      }

      @Override
      public void setNextId(String table, long id) throws SQLException {
        backend.setNextId(table, id);
      }

      @Override
      public Connection connect() throws SQLException {
        return guardedSource.getConnection();
      }

      @Override
      public LockWaitDetector createLockWaitDetector(Connection connection) throws SQLException {
        return backend.createLockWaitDetector(connection);
      }

      @Override
      public SchemaCatalog readCatalog() throws SQLException {
        return backend.readCatalog();
      }

      @Override
      public DatabaseImage saveImage() throws SQLException {
        return backend.saveImage();
      }

      @Override
      public void close() throws SQLException {
        backend.close();
      }
    };
  }

  private @Nullable Object interceptDirectCall(JdbcCall call) throws SQLException {
    if (call.isStep()) {
      DirectSqlListener.notifyCurrentThread();
      requireKnownThread();
    }
    return call.proceed();
  }

  private SQLException report(String message) {
    firstReport.compareAndSet(null, message);
    return new SQLException(message);
  }

  private String formatCaller() {
    return sourceLocator.findCaller().map(line -> " at " + line).orElse("");
  }
}
