package course.identity;

import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.jdbc.Interceptor;

/** Counts the rows that code fetches from the database. */
final class RowCounter {
  private int rowCount;

  DataSource wrapDataSource(Database db) {
    return Interceptor.around(
        db.dataSource(),
        call -> {
          Object result = call.proceed();
          if (call.method().equals("next") && Boolean.TRUE.equals(result)) {
            rowCount++;
          }
          return result;
        });
  }

  int getRowCount() {
    return rowCount;
  }
}
