package course.unitofwork;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import org.assertj.core.api.ThrowingConsumer;

/**
 * Fails the JDBC calls of an operation, except those of its cleanup, in turn, with each type of
 * exception.
 */
final class JdbcFailureAssertions {
  /** An additional assertion about a run in which a JDBC call threw {@code injected}. */
  @FunctionalInterface
  interface FailureAssertion {
    void assertResult(Throwable injected, Throwable thrown) throws SQLException;
  }

  private JdbcFailureAssertions() {}

  static void assertPropagatesEachFailure(Database db, ThrowingConsumer<DataSource> operation)
      throws SQLException {
    assertPropagatesEachFailure(db, operation, (injected, thrown) -> {});
  }

  /** Asserts that {@code operation} propagates each failure, stores nothing, and cleans up. */
  static void assertPropagatesEachFailure(
      Database db, ThrowingConsumer<DataSource> operation, FailureAssertion assertion)
      throws SQLException {
    for (Throwable failure : TestConnections.createFailuresOfEachType()) {
      // Code tends to inspect the SQLState only of statements and commits.
      boolean includesSetUp =
          !(failure instanceof SQLException error) || error.getSQLState() == null;
      db.execute("DELETE FROM address");
      db.execute("DELETE FROM person");
      SampleRows.insertRows(db);
      for (int callNumber = 1; ; callNumber++) {
        AtomicInteger remainingCalls = new AtomicInteger(callNumber);
        AtomicReference<String> failedCall = new AtomicReference<>();
        ConnectionStateRecorder recorder = new ConnectionStateRecorder(db.dataSource());
        DataSource failing =
            failOneCall(
                recorder.getDataSource(), remainingCalls, failure, includesSetUp, failedCall);
        Throwable thrown = catchThrowable(() -> operation.acceptThrows(failing));
        if (remainingCalls.get() > 0) {
          break;
        }
        String situation =
            "The call %s threw %s."
                .formatted(failedCall.get(), ExceptionFormatter.formatException(failure));
        assertPropagated(situation, failure, thrown);
        DatabaseSnapshot.of(db).assertUnchanged(situation);
        recorder.assertAllClosed(situation);
        recorder.assertNoOpenTransaction();
        assertion.assertResult(failure, thrown);
      }
    }
  }

  /** Returns whether {@code thrown} is {@code failure}, or has it in its chain of causes. */
  static boolean isCausedBy(Throwable thrown, Throwable failure) {
    return thrown != null && (thrown == failure || isCausedBy(thrown.getCause(), failure));
  }

  static void assertPropagated(String situation, Throwable failure, Throwable thrown) {
    // DbUtils replaces an SQLException with a new one, so only its type can be compared.
    boolean isPropagated =
        failure instanceof SQLException
            ? thrown instanceof SQLException
            : isCausedBy(thrown, failure) && !(thrown instanceof LostUpdateException);
    assertThat(isPropagated)
        .withFailMessage(
            "%s That is neither a result nor a conflict, so the caller needs the exception, but got %s.",
            situation, ExceptionFormatter.formatException(thrown))
        .isTrue();
  }

  private static DataSource failOneCall(
      DataSource dataSource,
      AtomicInteger remainingCalls,
      Throwable failure,
      boolean includesSetUp,
      AtomicReference<String> failedCall) {
    AtomicBoolean hasExecuted = new AtomicBoolean();
    return TestConnections.failCalls(
        dataSource,
        call -> {
          hasExecuted.compareAndSet(false, call.kind() == CallKind.EXECUTE);
          boolean isCounted =
              switch (call.kind()) {
                case EXECUTE, COMMIT -> true;
                case CONNECT, PREPARE -> includesSetUp;
                case CONFIGURE -> includesSetUp && !hasExecuted.get();
                default -> false;
              };
          return isCounted
              && remainingCalls.decrementAndGet() == 0
              && failedCall.compareAndSet(null, call.text());
        },
        () -> failure);
  }
}
