package lockstep.race.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One intercepted JDBC call, before it is passed to the driver. */
public final class JdbcCall {
  /** Performs the call on the driver's object. */
  @FunctionalInterface
  interface Invocation {
    @Nullable Object invoke() throws SQLException;
  }

  private record StepDetails(
      ConnectionProxy connection, String text, List<SqlStatement> statements) {}

  private final CallKind kind;
  private final Object target;
  private final String method;
  private final Invocation invocation;
  private @Nullable StepDetails step;
  private volatile Supplier<String> outcome = () -> "";
  private volatile long[] updateCounts = {};
  private volatile boolean hasReturnedRows = true;

  JdbcCall(CallKind kind, Object target, String method, Invocation invocation) {
    this.kind = kind;
    this.target = target;
    this.method = method;
    this.invocation = invocation;
  }

  public CallKind kind() {
    return kind;
  }

  /** Returns the data source, connection, statement or result set that was called. */
  public Object target() {
    return target;
  }

  /** Returns the name of the JDBC method. */
  public String method() {
    return method;
  }

  /**
   * Returns whether other transactions could observe this call: it executes SQL, or it ends a
   * transaction that has executed some. These calls are the numbered steps of a timeline.
   */
  public boolean isStep() {
    return step != null;
  }

  /**
   * Returns the connection of a step.
   *
   * @throws IllegalStateException if this call is not a step
   */
  public Connection connection() {
    return requireStep().connection().getProxy();
  }

  /** Returns a step's SQL on one line with the parameter values, or else the method's name. */
  public String text() {
    return step != null ? step.text() : method + "()";
  }

  /** Returns a summary of the result. For a query it grows as the caller reads the rows. */
  public String outcome() {
    return outcome.get();
  }

  /** Returns what a step executes: one statement, a batch, or none if it ends a transaction. */
  public List<SqlStatement> getStatements() {
    return requireStep().statements();
  }

  /** Returns the isolation level of a step, as a constant of {@link Connection}. */
  public int getIsolationLevel() {
    return requireStep().connection().getIsolationLevel();
  }

  /** Returns whether the connection of a step is in auto-commit mode. */
  public boolean isAutoCommit() {
    return requireStep().connection().isAutoCommit();
  }

  /** Returns whether the connection of a step has an open transaction that has executed SQL. */
  public boolean isInTransaction() {
    return requireStep().connection().isInTransaction();
  }

  /** Returns whether the driver reported an update count other than 0. */
  public boolean hasChangedRows() {
    return Arrays.stream(updateCounts).anyMatch(count -> count != 0);
  }

  /**
   * Returns the update count of one of {@link #getStatements}, such as "1 row". The text is empty
   * if the driver reported no count.
   */
  public String formatRowCount(int statementIndex) {
    long[] counts = updateCounts;
    return statementIndex < counts.length && counts[statementIndex] >= 0
        ? SqlFormatter.formatRowCount(counts[statementIndex], "")
        : "";
  }

  /** Returns whether a statement returned rows instead of update counts. */
  public boolean hasReturnedRows() {
    return hasReturnedRows;
  }

  /** Passes the call to the driver and returns its result. */
  public @Nullable Object proceed() throws SQLException {
    try {
      return invocation.invoke();
    } catch (SQLException e) {
      outcome = () -> SqlFormatter.format(e);
      throw e;
    }
  }

  JdbcCall asStep(ConnectionProxy connection, String text, List<SqlStatement> statements) {
    step = new StepDetails(connection, text, statements);
    return this;
  }

  void setOutcome(Supplier<String> description) {
    outcome = description;
  }

  void recordUpdateCounts(long... counts) {
    hasReturnedRows = false;
    updateCounts = counts.clone();
  }

  private StepDetails requireStep() {
    if (step == null) {
      throw new IllegalStateException(method + "() is not a step: it executes no SQL.");
    }
    return step;
  }
}
