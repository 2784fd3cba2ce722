package course.identity;

import java.sql.SQLException;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;

/** Inserts a row on another connection, just before the first matching statement of the code. */
final class ConcurrentInsertInterceptor implements Interceptor {
  private final Database db;
  private final String insertSql;
  private final String triggerPattern;
  private boolean inserted;

  ConcurrentInsertInterceptor(Database db, String insertSql) {
    this(db, insertSql, "INSERT|MERGE");
  }

  ConcurrentInsertInterceptor(Database db, String insertSql, String triggerPattern) {
    this.triggerPattern = triggerPattern;
    this.db = db;
    this.insertSql = insertSql;
  }

  @Override
  public Object intercept(JdbcCall call) throws SQLException {
    if (!inserted
        && call.kind() == CallKind.EXECUTE
        && call.text().matches("(?is).*\\b(" + triggerPattern + ")\\b.*")) {
      inserted = true;
      db.execute(insertSql);
    }
    return call.proceed();
  }
}
