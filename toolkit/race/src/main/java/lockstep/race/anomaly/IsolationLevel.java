package lockstep.race.anomaly;

import java.sql.Connection;

/** The isolation levels of JDBC, weakest first. */
public enum IsolationLevel {
  READ_UNCOMMITTED(Connection.TRANSACTION_READ_UNCOMMITTED),
  READ_COMMITTED(Connection.TRANSACTION_READ_COMMITTED),
  REPEATABLE_READ(Connection.TRANSACTION_REPEATABLE_READ),
  SERIALIZABLE(Connection.TRANSACTION_SERIALIZABLE);

  final int jdbcLevel;

  IsolationLevel(int jdbcLevel) {
    this.jdbcLevel = jdbcLevel;
  }

  /** Returns its constant in {@link Connection}. */
  public int getJdbcLevel() {
    return jdbcLevel;
  }

  /** Returns its name in SQL, such as "READ COMMITTED". */
  public String getSqlName() {
    return name().replace('_', ' ');
  }
}
