package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import org.junit.jupiter.api.Test;

class OwnTransactionTest {
  @Test
  void failedRollbackDoesNotReplaceFirstException() throws SQLException {
    SQLException workFailure = new SQLException("The disk is full");
    SQLException rollbackFailure = new SQLException("The network is down");
    try (Database db = Database.create(Schema.beside(Directory.class))) {
      DataSource database =
          Interceptor.around(
              db.dataSource(),
              call -> {
                if (call.kind() == CallKind.ROLLBACK) {
                  throw rollbackFailure;
                }
                return call.proceed();
              });

      Throwable thrown =
          catchThrowable(
              () ->
                  OwnTransaction.run(
                      database,
                      connection -> {
                        throw workFailure;
                      }));

      assertThat(thrown).isSameAs(workFailure).hasSuppressedException(rollbackFailure);
    }
  }
}
