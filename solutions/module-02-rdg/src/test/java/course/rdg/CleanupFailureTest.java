package course.rdg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import org.junit.jupiter.api.Test;

/** Tests what the checks do not require: a failed clean-up must not replace the first exception. */
class CleanupFailureTest {
  private final SQLException cleanupFailure = new SQLException("The network is down");
  private final RuntimeException workFailure = new IllegalStateException("The report has a bug");

  @Test
  void snapshotKeepsFirstExceptionAndCommitsNothing() throws SQLException {
    try (Database db = Database.create(Schema.beside(Directory.class))) {
      PersonRow.insertRows(db, PersonRow.GRACE);
      Snapshot.Queries<Void> queries =
          () -> {
            PersonRow.GRACE.toGateway().delete();
            throw workFailure;
          };

      Throwable thrown =
          catchThrowable(
              () ->
                  RequestScope.run(failCalls(db, CallKind.ROLLBACK), () -> Snapshot.read(queries)));

      assertThat(thrown).isSameAs(workFailure).hasSuppressedException(cleanupFailure);
      assertThat(PersonRow.readRows(db)).containsExactly(PersonRow.GRACE);
    }
  }

  @Test
  void connectionFilterKeepsFirstException() throws SQLException {
    try (Database db = Database.create(Schema.beside(Directory.class))) {
      ConnectionFilter filter = new ConnectionFilter(failCalls(db, CallKind.CLOSE));

      Throwable thrown =
          catchThrowable(
              () ->
                  filter.doFilter(
                      null,
                      null,
                      (request, response) -> {
                        throw workFailure;
                      }));

      assertThat(thrown).isSameAs(workFailure).hasSuppressedException(cleanupFailure);
    }
  }

  private DataSource failCalls(Database db, CallKind kind) {
    return Interceptor.around(
        db.dataSource(),
        call -> {
          if (call.kind() == kind) {
            throw cleanupFailure;
          }
          return call.proceed();
        });
  }
}
