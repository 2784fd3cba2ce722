package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import lockstep.race.db.Database;

/** Assertions about the connections that the code under test opens. */
final class LeakAssertions {
  @FunctionalInterface
  interface DatabaseRequest {
    void sendRequest(DataSource database) throws SQLException;
  }

  private LeakAssertions() {}

  /** Runs {@code request} normally, with every statement failing, and with each call failing. */
  static void assertClosesConnections(Database db, DatabaseRequest request) throws SQLException {
    ConnectionBreaker recorder = ConnectionBreaker.recordOnly(db.dataSource());
    request.sendRequest(recorder.getDataSource());
    assertClosed(recorder, "A call left its connection open.");

    ConnectionBreaker outage = ConnectionBreaker.recordOnly(FailureAssertions.failAlways(db));
    catchThrowable(() -> request.sendRequest(outage.getDataSource()));
    assertClosed(outage, "A call whose statement failed left its connection open.");

    for (boolean isUnchecked : List.of(false, true)) {
      for (int callNumber = 1; ; callNumber++) {
        ConnectionBreaker breaker = new ConnectionBreaker(db.dataSource(), callNumber, isUnchecked);
        catchThrowable(() -> request.sendRequest(breaker.getDataSource()));
        if (!breaker.hasFailed()) {
          break;
        }
        assertClosed(
            breaker, breaker.describeFailure() + ", and your code did not close the connection.");
      }
    }
  }

  private static void assertClosed(ConnectionBreaker breaker, String situation)
      throws SQLException {
    assertThat(breaker.hasOpenConnection())
        .withFailMessage(
            "%s A database allows a limited number of connections, so later users will be rejected. A try-with-resources statement closes a connection on every path.",
            situation)
        .isFalse();
  }
}
