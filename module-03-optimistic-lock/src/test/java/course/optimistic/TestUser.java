package course.optimistic;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.Race.Action;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import org.apache.commons.dbutils.QueryRunner;

/** Sends requests without a web server. Each call is one request, with its own transaction. */
record TestUser(DataSource dataSource, Stamp stamp) {
  /** Marks a statement of a check that runs on the request's connection, and must not be failed. */
  static final String CHECK_MARKER = "/* by the check */";

  private static final int MAX_INJECTED_FAILURES = 100;

  static TestUser createAlice(DataSource dataSource) {
    return new TestUser(dataSource, new Stamp("alice", Instant.parse("2026-03-02T09:05:00Z")));
  }

  static TestUser createBob(DataSource dataSource) {
    return new TestUser(dataSource, new Stamp("bob", Instant.parse("2026-03-02T09:10:00Z")));
  }

  TestUser withTime(Instant time) {
    return new TestUser(dataSource, new Stamp(stamp.user(), time));
  }

  /** Fails the first statement that is not a query. */
  static DataSource failFirstWrite(DataSource dataSource) {
    return failFirstWrite(
        dataSource, new SQLException("The disk is full (a failure injected by this check)."));
  }

  private static DataSource failFirstWrite(DataSource dataSource, SQLException failure) {
    boolean[] failed = {false};
    return Interceptor.around(
        dataSource,
        call -> {
          if (call.kind() == CallKind.EXECUTE
              && !call.method().equals("executeQuery")
              && !failed[0]) {
            failed[0] = true;
            throw failure;
          }
          return call.proceed();
        });
  }

  Transaction beginTransaction() throws SQLException {
    return Transaction.begin(dataSource, stamp);
  }

  <T> T callInTransaction(Callable<T> request) throws Exception {
    try (Transaction transaction = beginTransaction()) {
      T result = request.call();
      transaction.commit();
      return result;
    }
  }

  void runInTransaction(Action request) throws Exception {
    callInTransaction(
        () -> {
          request.run();
          return null;
        });
  }

  /**
   * Catches an exception of {@code type} and still commits, as a servlet that shows a conflict
   * does.
   */
  <E extends Exception> Optional<E> catchException(Class<E> type, Action request) throws Exception {
    return callInTransaction(
        () -> {
          try {
            request.run();
            return Optional.empty();
          } catch (Exception e) {
            if (!type.isInstance(e)) {
              throw e;
            }
            return Optional.of(type.cast(e));
          }
        });
  }

  /** Fails the check unless the request ends in a conflict. */
  LostUpdateException assertConflict(Action request, String failureMessage) throws Exception {
    return catchException(LostUpdateException.class, request)
        .orElseThrow(() -> new AssertionError(failureMessage));
  }

  /** Fails the check if the request ends in a conflict. */
  void assertNoConflict(Action request, String failureMessage) throws Exception {
    if (catchException(LostUpdateException.class, request).isPresent()) {
      throw new AssertionError(failureMessage);
    }
  }

  /** Makes the request's write fail in several ways. Each time an SQLException must propagate. */
  void assertPropagatesSqlException(Action request) throws Exception {
    for (SQLException failure :
        List.of(
            new SQLException("The disk is full (a failure injected by this check)."),
            new SQLTransactionRollbackException("Deadlock (injected by this check).", "40001"),
            new SQLTimeoutException("Lock timeout (injected by this check).", "HYT00"),
            new SQLIntegrityConstraintViolationException(
                "Duplicate key (injected by this check).", "23505"))) {
      Optional<Exception> thrown =
          new TestUser(failFirstWrite(dataSource, failure), stamp)
              .catchException(Exception.class, request);
      if (!(thrown.orElse(null) instanceof SQLException)) {
        throw new AssertionError(
            "The database failed with: %s\nThe caller needs that SQLException, but %s."
                .formatted(
                    failure.getMessage(),
                    thrown.map(e -> "got " + e).orElse("the call returned normally")));
      }
    }
  }

  /**
   * Fails the check if {@code request} commits or rolls back an earlier write of its transaction,
   * or closes the connection. The request may end in a conflict or an SQLException.
   */
  void assertKeepsTransactionOpen(Database db, String description, Action request)
      throws Exception {
    AtomicInteger failureCount = new AtomicInteger();
    String countQuery = "SELECT COUNT(*) FROM address WHERE id = 999";
    TestUser failingUser =
        new TestUser(
            Interceptor.around(
                dataSource,
                call -> {
                  if (call.kind() == CallKind.EXECUTE
                      && !call.method().equals("executeQuery")
                      && !call.text().contains(CHECK_MARKER)) {
                    // Maven has no time limit, so this ends a loop that retries every failure.
                    assertThat(failureCount.incrementAndGet())
                        .withFailMessage(
                            "The user gets no response: %s repeats a failing write without a limit.",
                            description)
                        .isLessThan(MAX_INJECTED_FAILURES);
                    throw new SQLException("The disk is full (a failure injected by this check).");
                  }
                  return call.proceed();
                }),
            stamp);
    for (TestUser user : List.of(this, failingUser)) {
      String context =
          user == failingUser ? description + " that the database failed" : description;
      try (Transaction neverCommitted = user.beginTransaction()) {
        Connection connection = Transaction.connection();
        new QueryRunner()
            .update(
                connection,
                "INSERT INTO address (id, token, street, city) VALUES (999, 1, '1 Mill Lane', 'York') "
                    + CHECK_MARKER);
        try {
          request.run();
        } catch (LostUpdateException | SQLException ignored) {
          // Other checks cover the result. This one covers the state of the transaction.
        }
        assertThat(connection.isClosed())
            .withFailMessage("After %s, the request's connection is closed.", context)
            .isFalse();
        assertThat(db.value(Long.class, countQuery))
            .withFailMessage(
                "After %s, an earlier write of the request is committed, so the caller can no longer roll it back.",
                context)
            .isZero();
        long pendingRowCount =
            new QueryRunner()
                .query(connection, countQuery, row -> row.next() ? row.getLong(1) : 0L);
        assertThat(pendingRowCount)
            .withFailMessage(
                "After %s, an earlier write of the request is rolled back. Only the caller may end the transaction.",
                context)
            .isOne();
      }
    }
  }

  /** Fails each statement in a separate run. The SQLException must propagate, with no leak. */
  void assertPropagatesEachFailure(Race race, Action request) {
    race.failEachCall(CallKind.PREPARE, CallKind.BIND, CallKind.EXECUTE);
    race.forbidLeaks();
    Actor<Void> user =
        race.actor("Alice", () -> runInTransaction(request)).mayThrow(LostUpdateException.class);

    race.check(
        db -> {
          if (!user.injectedFailures().isEmpty() && !user.threw(SQLException.class)) {
            throw new AssertionError(
                "The database failed, but Alice is told: "
                    + user.failure()
                        .map(Throwable::getMessage)
                        .orElse("nothing, because no exception is thrown."));
          }
        });
  }
}
