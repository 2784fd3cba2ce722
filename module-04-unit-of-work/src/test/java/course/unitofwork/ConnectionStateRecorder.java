package course.unitofwork;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;

/** Wraps a data source, and records the transaction state of each connection when it is closed. */
final class ConnectionStateRecorder {
  private final DataSource dataSource;
  private final AtomicInteger openConnectionCount = new AtomicInteger();
  private boolean closedInTransaction;
  private boolean closedWithoutAutoCommit;

  ConnectionStateRecorder(DataSource database) {
    dataSource =
        Interceptor.around(
            database,
            call -> {
              if (call.kind() == CallKind.CLOSE
                  && call.target() instanceof Connection connection
                  && !connection.isClosed()) {
                closedInTransaction |= call.isStep();
                closedWithoutAutoCommit |= !connection.getAutoCommit();
                openConnectionCount.decrementAndGet();
              } else if (call.kind() == CallKind.CONNECT) {
                Object connection = call.proceed();
                openConnectionCount.incrementAndGet();
                return connection;
              }
              return call.proceed();
            });
  }

  DataSource getDataSource() {
    return dataSource;
  }

  void assertAllClosed(String situation) {
    assertThat(openConnectionCount.get())
        .withFailMessage("%s The connection was never closed.", situation)
        .isZero();
  }

  void assertNoOpenTransaction() {
    assertThat(closedInTransaction)
        .withFailMessage(
            "The connection was closed in the middle of its transaction. This driver rolls back on"
                + " close, but one that commits would store half of the work.")
        .isFalse();
  }

  void assertAutoCommitRestored() {
    assertThat(closedWithoutAutoCommit)
        .withFailMessage(
            "The connection was returned to the pool with auto-commit off. Its next user will"
                + " write, never commit, and lose the change.")
        .isFalse();
  }
}
