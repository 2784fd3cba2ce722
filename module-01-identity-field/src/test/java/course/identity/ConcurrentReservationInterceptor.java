package course.identity;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;

/**
 * Simulates busy servers: before each statement of the code under test, one of them reserves ids
 * from the counter {@code invoice}, unless its row is locked.
 */
final class ConcurrentReservationInterceptor implements Interceptor {
  static final int BLOCK_SIZE = 7;

  // There is a limit, so that code that retries until it succeeds does end.
  private static final int MAX_RESERVATIONS = 50;

  private final Database db;
  private final List<Long> firstIds = new ArrayList<>();

  ConcurrentReservationInterceptor(Database db) {
    this.db = db;
  }

  @Override
  public Object intercept(JdbcCall call) throws SQLException {
    if (call.kind() == CallKind.EXECUTE && firstIds.size() < MAX_RESERVATIONS) {
      Long firstId =
          db.value(
              Long.class,
              "SELECT next_id FROM id_counter WHERE name = 'invoice' FOR UPDATE SKIP LOCKED");
      if (firstId != null) {
        db.execute(
            "UPDATE id_counter SET next_id = ? WHERE name = 'invoice'", firstId + BLOCK_SIZE);
        firstIds.add(firstId);
      }
    }
    return call.proceed();
  }

  /** Returns the first id of each block that the other servers reserved. */
  List<Long> getFirstIds() {
    return firstIds;
  }
}
