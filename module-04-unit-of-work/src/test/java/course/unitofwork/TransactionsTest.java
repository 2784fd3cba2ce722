package course.unitofwork;

import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createGrace;
import static course.unitofwork.SampleRows.withName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import course.unitofwork.Transactions.Work;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.InjectedFailure;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;

@Exercise
class TransactionsTest {
  private static final String ADA_RENAMED =
      DatabaseSnapshot.describeWrite(withName(createAda(), "Ada King"));

  private final LostUpdateException conflict = new LostUpdateException("person", 142);

  @Check(step = 1, name = "work that ends in a conflict is rolled back")
  void undoesAConflict(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    Actor<Void> alice =
        race.actor("Alice", () -> new Transactions(race.dataSource()).run(this::renameThenConflict))
            .mayThrow(LostUpdateException.class);

    race.check(
        db -> DatabaseSnapshot.of(db).assertUnchanged("The work threw a LostUpdateException."));
    race.check(db -> assertSameException(conflict, alice.failure()));
  }

  @Check(step = 1, name = "work that returns is committed, and ran once")
  void commitsWorkThatReturns(Database db) throws Exception {
    SampleRows.insertRows(db);
    AtomicInteger runCount = new AtomicInteger();

    new Transactions(db.dataSource())
        .run(
            connection -> {
              runCount.incrementAndGet();
              renameAda(connection);
            });

    DatabaseSnapshot.of(db).assertChanges("The work returned normally.", ADA_RENAMED);
    assertThat(runCount).withFailMessage("The work ran %s times.", runCount).hasValue(1);
  }

  @Check(step = 1, name = "work that throws a runtime exception is rolled back")
  void rollsBackOnRuntimeException(Database db) throws SQLException {
    RuntimeException exception = new IllegalStateException("a bug in the script");
    assertRollsBack(
        db,
        exception,
        connection -> {
          renameAda(connection);
          throw exception;
        });
  }

  @Check(step = 1, name = "work that throws an error is rolled back")
  void rollsBackOnError(Database db) throws SQLException {
    Error error = new StackOverflowError("a recursion in the script");
    assertRollsBack(
        db,
        error,
        connection -> {
          renameAda(connection);
          throw error;
        });
  }

  @Check(step = 1, name = "a failed statement or commit is rolled back and reported")
  void undoesAFailure(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachCall(CallKind.CONNECT, CallKind.EXECUTE, CallKind.COMMIT);
    ConnectionStateRecorder recorder = new ConnectionStateRecorder(race.dataSource());
    Actor<Void> alice =
        race.actor("Alice", () -> new Transactions(recorder.getDataSource()).run(this::renameAda));

    race.check(db -> assertResultMatchesDatabase(db, alice));
    race.check(db -> recorder.assertNoOpenTransaction());
  }

  @Check(step = 1, name = "one thread's rollback does not affect another's work")
  void keepsThreadsApart(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    Transactions shared = new Transactions(race.dataSource());
    Work renameGraceThenConflict =
        connection -> {
          Mappers.update(connection, withName(createGrace(), "Grace Murray"));
          throw conflict;
        };
    Actor<Void> alice =
        race.actor("Alice", () -> shared.run(this::renameAda)).mayThrow(Exception.class);
    Actor<Void> bob =
        race.actor("Bob", () -> shared.run(renameGraceThenConflict)).mayThrow(Exception.class);

    race.check(
        db ->
            assertThat(alice.succeeded() && bob.threw(LostUpdateException.class))
                .withFailMessage(
                    "Two threads share one Transactions object, and each needs its own connection. Alice should get no exception, and got %s. Bob should get his conflict, and got %s.",
                    ExceptionFormatter.formatException(alice.failure().orElse(null)),
                    ExceptionFormatter.formatException(bob.failure().orElse(null)))
                .isTrue());

    race.check(
        db ->
            DatabaseSnapshot.of(db)
                .assertChanges("Alice's work returned, and Bob's threw.", ADA_RENAMED));
  }

  @Check(step = 1, name = "work that throws an SQLException is rolled back, and is not run again")
  void doesNotRetrySqlException(Database db) throws SQLException {
    SampleRows.insertRows(db);
    for (SQLException failure : TestConnections.createTypicalFailures()) {
      AtomicInteger runCount = new AtomicInteger();
      Work work =
          connection -> {
            renameAda(connection);
            if (runCount.incrementAndGet() == 1) {
              throw failure;
            }
          };
      Throwable thrown = catchThrowable(() -> new Transactions(db.dataSource()).run(work));
      assertSameException(failure, Optional.ofNullable(thrown));
      DatabaseSnapshot.of(db).assertUnchanged("The work threw an SQLException.");
    }
  }

  @Check(step = 1, name = "a nested call has a connection and a transaction of its own")
  void nestedCallIsIndependent(Database db) throws SQLException {
    SampleRows.insertRows(db);
    Transactions transactions = new Transactions(db.dataSource());
    Work outerWork =
        connection -> {
          Mappers.update(connection, withName(createGrace(), "Grace Murray"));
          transactions.run(this::renameAda);
          throw conflict;
        };
    assertSameException(
        conflict, Optional.ofNullable(catchThrowable(() -> transactions.run(outerWork))));
    DatabaseSnapshot.of(db)
        .assertChanges(
            "The inner work renamed Ada and returned. The outer work renamed Grace and threw.",
            ADA_RENAMED);
  }

  @Check(
      step = 1,
      name = "it commits and rolls back even if the connection began without auto-commit")
  void endsTransactionOfAnyConnection(Database db) throws Exception {
    SampleRows.insertRows(db);
    ConnectionStateRecorder recorder =
        new ConnectionStateRecorder(TestConnections.disableAutoCommit(db.dataSource()));
    Transactions transactions = new Transactions(recorder.getDataSource());
    assertSameException(
        conflict,
        Optional.ofNullable(catchThrowable(() -> transactions.run(this::renameThenConflict))));
    DatabaseSnapshot.of(db).assertUnchanged("The work threw a LostUpdateException.");
    transactions.run(this::renameAda);
    DatabaseSnapshot.of(db).assertChanges("The work returned normally.", ADA_RENAMED);
    recorder.assertNoOpenTransaction();
  }

  @Check(
      step = 2,
      name = "whichever two calls fail, it reports the actual result and closes the connection")
  void tellsTheTruth(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachPairOfCalls();
    race.forbidLeaks();
    Actor<Void> alice =
        race.actor("Alice", () -> new Transactions(race.dataSource()).run(this::renameAda));

    race.check(db -> assertResultMatchesDatabase(db, alice));
  }

  @Check(step = 2, name = "a failed rollback neither hides a conflict nor stores its work")
  void keepsTheConflict(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachCall(CallKind.ROLLBACK);
    race.forbidLeaks();
    Actor<Void> alice =
        race.actor("Alice", () -> new Transactions(race.dataSource()).run(this::renameThenConflict))
            .mayThrow(LostUpdateException.class);

    race.check(
        db -> DatabaseSnapshot.of(db).assertUnchanged("The work threw a LostUpdateException."));
    race.check(db -> assertSameException(conflict, alice.failure()));
  }

  @Check(step = 2, name = "the connection is returned in auto-commit mode")
  void restoresAutoCommit(Database db) throws Exception {
    SampleRows.insertRows(db);
    ConnectionStateRecorder recorder = new ConnectionStateRecorder(db.dataSource());
    Transactions transactions = new Transactions(recorder.getDataSource());

    Throwable thrown = catchThrowable(() -> transactions.run(this::renameThenConflict));
    transactions.run(this::renameAda);

    assertSameException(conflict, Optional.ofNullable(thrown));
    recorder.assertAutoCommitRestored();
  }

  @Check(
      step = 2,
      name = "whichever cleanup calls fail, every kind of exception from the work is kept")
  void keepsWorkFailureWhenCleanupFails(Database db) throws SQLException {
    SampleRows.insertRows(db);
    for (Throwable failure :
        List.of(
            conflict,
            new SQLException("a failed query"),
            new IllegalStateException("a bug"),
            new StackOverflowError("a recursion"))) {
      for (CleanupFailure cleanup : CleanupFailure.createCombinations()) {
        assertSurvivesCleanup(db, failure, cleanup);
      }
    }
  }

  @Check(step = 2, name = "whichever cleanup calls fail, a failed commit is the reported failure")
  void keepsCommitFailureWhenCleanupFails(Database db) throws SQLException {
    SampleRows.insertRows(db);
    for (Throwable failure :
        List.of(new SQLException("a failed commit"), TestConnections.createUncheckedFailure())) {
      DataSource failing =
          TestConnections.failCalls(
              db.dataSource(), call -> call.kind() == CallKind.COMMIT, () -> failure);
      for (CleanupFailure cleanup : CleanupFailure.createCombinations()) {
        cleanup.assertThrowsFirstFailure("The commit", failure, failing, this::renameAda);
        DatabaseSnapshot.of(db).assertUnchanged("The commit failed, and then " + cleanup + ".");
      }
    }
  }

  @Check(step = 2, name = "whichever cleanup calls fail after a commit, the connection is closed")
  void closesWhenCleanupFailsAfterCommit(Database db) throws SQLException {
    SampleRows.insertRows(db);
    for (CleanupFailure cleanup : CleanupFailure.createCombinations()) {
      String situation = "The work was committed, and then " + cleanup + ".";
      Throwable thrown = cleanup.runWork(situation, db.dataSource(), this::renameAda);
      assertThat(thrown == null || (cleanup.isUnchecked() && thrown instanceof RuntimeException))
          .withFailMessage(
              "%s The caller got %s, and will run the stored work again.",
              situation, ExceptionFormatter.formatException(thrown))
          .isTrue();
      DatabaseSnapshot.of(db).assertChanges(situation, ADA_RENAMED);
    }
  }

  @Check(step = 2, name = "every type of exception from a statement or the commit is rethrown")
  void rethrowsEachFailure(Database db) throws SQLException {
    JdbcFailureAssertions.assertPropagatesEachFailure(
        db,
        dataSource -> new Transactions(dataSource).run(this::renameAda),
        (injected, thrown) ->
            assertThat(thrown)
                .withFailMessage(
                    "A JDBC call threw %s, and the caller needs that same exception. It got %s.",
                    ExceptionFormatter.formatException(injected),
                    ExceptionFormatter.formatException(thrown))
                .isSameAs(injected));
  }

  @Check(step = 2, name = "auto-commit is enabled again after a failed statement or commit")
  void restoresAutoCommitAfterFailure(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachCall(CallKind.EXECUTE, CallKind.COMMIT);
    ConnectionStateRecorder recorder = new ConnectionStateRecorder(race.dataSource());
    race.actor("Alice", () -> new Transactions(recorder.getDataSource()).run(this::renameAda));
    race.check(db -> recorder.assertAutoCommitRestored());
  }

  private void renameAda(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate("UPDATE person SET name = 'Ada King' WHERE id = 131");
    }
  }

  private void renameThenConflict(Connection connection) throws SQLException, LostUpdateException {
    renameAda(connection);
    throw conflict;
  }

  private static void assertRollsBack(Database db, Throwable failure, Work work)
      throws SQLException {
    SampleRows.insertRows(db);
    ConnectionStateRecorder recorder = new ConnectionStateRecorder(db.dataSource());

    Throwable thrown = catchThrowable(() -> new Transactions(recorder.getDataSource()).run(work));

    DatabaseSnapshot.of(db)
        .assertUnchanged("The work threw " + failure.getClass().getSimpleName() + ".");
    recorder.assertNoOpenTransaction();
    assertSameException(failure, Optional.ofNullable(thrown));
  }

  private static void assertSameException(Throwable failure, Optional<Throwable> thrown) {
    assertThat(thrown)
        .withFailMessage(
            "The work threw %s, and the caller needs that same exception. It got %s.",
            failure.getClass().getSimpleName(),
            ExceptionFormatter.formatException(thrown.orElse(null)))
        .containsSame(failure);
  }

  private static void assertResultMatchesDatabase(Database db, Actor<Void> alice)
      throws SQLException {
    if (alice.succeeded()) {
      DatabaseSnapshot.of(db).assertChanges("Alice was told that her work succeeded.", ADA_RENAMED);
      return;
    }
    DatabaseSnapshot.of(db)
        .assertUnchanged("Alice was told that her work failed, so she will do it again.");
    InjectedFailure first = alice.injectedFailures().getFirst();
    assertThat(alice.reported(first))
        .withFailMessage(
            "The first failure was in %s(), but that cause is lost. The caller got: %s",
            first.method(), alice.failure().orElseThrow().getMessage())
        .isTrue();
  }

  private void assertSurvivesCleanup(Database db, Throwable failure, CleanupFailure cleanup)
      throws SQLException {
    Work work =
        connection -> {
          renameAda(connection);
          if (failure instanceof LostUpdateException e) {
            throw e;
          }
          TestConnections.throwFailure(failure);
        };
    cleanup.assertThrowsFirstFailure("The work", failure, db.dataSource(), work);
    DatabaseSnapshot.of(db).assertUnchanged("The work threw, and then " + cleanup + ".");
  }
}
