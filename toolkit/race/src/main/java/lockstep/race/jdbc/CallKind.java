package lockstep.race.jdbc;

/** The kinds of JDBC call that an {@link Interceptor} sees. */
public enum CallKind {
  /** {@code getConnection}. */
  CONNECT,
  /** {@code setAutoCommit}, {@code setTransactionIsolation} and {@code setSavepoint}. */
  CONFIGURE,
  /** {@code prepareStatement}, {@code prepareCall} and {@code createStatement}. */
  PREPARE,
  /** Setting a parameter. */
  BIND,
  /** Running a statement or a batch. */
  EXECUTE,
  /** {@code next} on a result set, and reading a column. */
  READ,
  COMMIT,
  ROLLBACK,
  /** Closing a connection, a statement or a result set. */
  CLOSE
}
