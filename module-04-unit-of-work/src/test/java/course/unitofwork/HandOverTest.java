package course.unitofwork;

import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createAlan;
import static course.unitofwork.SampleRows.createEdna;
import static course.unitofwork.SampleRows.createGrace;
import static course.unitofwork.SampleRows.toSeen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class HandOverTest {
  private static final Outcome.Done DONE = new Outcome.Done();

  @Check(step = 1, name = "a hand-over that has a conflict is rolled back")
  void undoesAConflict(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    Actor<Outcome> alice = race.actor("Alice", () -> handOverFromAdaToAlan(race.dataSource()));
    race.actor("Bob", () -> new ConcurrentWriter(race.dataSource()).incrementVersion(createAlan()));

    race.check(
        db -> {
          if (alice.result().equals(DONE)) {
            assertHandedOver(db);
          } else {
            DatabaseSnapshot.of(db)
                .assertChanges("Alice was told of a conflict, but a part of her change stays.");
          }
        });
  }

  @Check(step = 1, name = "a hand-over changes both people, and nobody else")
  void changesBothPeople(Database db) throws SQLException {
    SampleRows.insertRows(db);

    Outcome outcome = handOverFromAdaToAlan(db.dataSource());

    assertThat(outcome)
        .withFailMessage("Nobody else changed anything, yet the outcome is %s.", outcome)
        .isEqualTo(DONE);
    assertHandedOver(db);
  }

  @Check(step = 1, name = "nobody sees half a hand-over")
  void hidesTheMiddle(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.actor("Alice", () -> handOverFromAdaToAlan(race.dataSource()));
    Actor<Integer> bob = race.actor("Bob", () -> countOnCall(race.dataSource()));

    race.check(
        db ->
            assertThat(bob.result())
                .withFailMessage(
                    "Two people are on call before and after, but Bob counted %d.", bob.result())
                .isEqualTo(2));
  }

  @Check(
      step = 1,
      name = "whichever call fails, it stores all or nothing and closes the connection")
  void isAllOrNothing(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachCall();
    race.forbidLeaks();
    Actor<Outcome> alice = race.actor("Alice", () -> handOverFromAdaToAlan(race.dataSource()));

    race.check(
        db -> {
          if (isDone(alice)) {
            assertHandedOver(db);
          } else if (!DatabaseSnapshot.of(db).getChanges().isEmpty()) {
            DatabaseSnapshot.of(db)
                .assertChanges(
                    "A call failed, and only half of the hand-over is stored.",
                    getExpectedChanges());
          }
        });
  }

  @Check(step = 1, name = "a rejected hand-over stores nothing, even if its rollback fails")
  void survivesAFailedRollback(Race race) throws Exception {
    race.setUp(HandOverTest::storeWithAlanChanged);
    race.failEachCall(CallKind.ROLLBACK, CallKind.CONFIGURE);
    race.forbidLeaks();
    race.actor("Alice", () -> handOverFromAdaToAlan(race.dataSource()));

    race.check(
        db ->
            DatabaseSnapshot.of(db).assertChanges("Alan had changed, so he could not take over."));
  }

  @Check(step = 1, name = "after a conflict or a failure, it ends the transaction itself")
  void endsItsTransaction(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachCall(CallKind.EXECUTE, CallKind.COMMIT);
    ConnectionStateRecorder pool = new ConnectionStateRecorder(race.dataSource());
    race.actor(
        "Alice",
        () -> {
          handOverFromAdaToAlan(pool.getDataSource());
          race.note("sends the same form again");
          return handOverFromAdaToAlan(pool.getDataSource());
        });

    race.check(db -> pool.assertNoOpenTransaction());
  }

  @Check(step = 1, name = "one script serves two concurrent requests without mixing them")
  void sharedScriptKeepsRequestsApart(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    HandOver shared = new HandOver(race.dataSource());
    Actor<Outcome> alice =
        race.actor("Alice", () -> shared.run(toSeen(createAda()), toSeen(createAlan())));
    Actor<Outcome> bob =
        race.actor("Bob", () -> shared.run(toSeen(createGrace()), toSeen(createEdna())));
    race.check(
        db -> {
          List<String> onCall = getNamesOnCall(db);
          assertThat(List.of(alice.result(), bob.result(), onCall))
              .withFailMessage(
                  "Alice handed over from Ada to Alan and got %s. Bob handed over from Grace to Edna and got %s. On call are %s.%nThe application has one HandOver for all requests, so a field cannot hold the data of one request.",
                  alice.result(), bob.result(), onCall)
              .containsExactly(DONE, DONE, List.of("Alan Turing", "Edna O'Brien"));
        });
  }

  @Check(step = 1, name = "of two concurrent hand-overs from one person, exactly one is stored")
  void handOverAgainstHandOver(Race race) throws Exception {
    race.separateServers();
    race.setUp(SampleRows::insertRows);
    HandOver script = new HandOver(race.dataSource());
    Actor<Boolean> alice =
        race.actor(
            "Alice", () -> script.run(toSeen(createAda()), toSeen(createAlan())).equals(DONE));
    Actor<Boolean> bob =
        race.actor("Bob", () -> script.run(toSeen(createAda()), toSeen(createEdna())).equals(DONE));
    race.check(
        db -> {
          assertThat(alice.result())
              .withFailMessage(
                  "Both users saw Ada on call, and both hand-overs were %s.",
                  alice.result() ? "accepted" : "rejected")
              .isNotEqualTo(bob.result());
          assertThat(getNamesOnCall(db))
              .as("The people on call")
              .containsExactly("Grace Hopper", alice.result() ? "Alan Turing" : "Edna O'Brien");
        });
  }

  @Check(
      step = 1,
      name = "a script can be reused, in either direction, and increments both versions")
  void handsOverAndBack(Database db) throws SQLException {
    SampleRows.insertRows(db);
    // A pool can be configured to return connections that have auto-commit disabled.
    HandOver script = new HandOver(TestConnections.disableAutoCommit(db.dataSource()));
    Seen ada = toSeen(createAda());
    Seen alan = toSeen(createAlan());
    script.run(ada, new Seen(alan.id(), 1));
    script.run(ada, alan);
    assertHandedOver(db);
    Outcome outcome =
        script.run(new Seen(alan.id(), alan.version() + 1), new Seen(ada.id(), ada.version() + 1));
    assertThat(outcome)
        .withFailMessage(
            "Each version should have increased by 1, yet handing back gives %s.", outcome)
        .isEqualTo(DONE);
    DatabaseSnapshot.of(db).assertChanges("Ada handed over to Alan, and Alan back to Ada.");
  }

  @Check(step = 1, name = "the connection is closed even if cleanup throws a runtime exception")
  void closesAfterUncheckedCleanupFailure(Database db) throws SQLException {
    storeWithAlanChanged(db);
    for (String method : List.of("rollback", "setAutoCommit")) {
      ConnectionStateRecorder recorder = new ConnectionStateRecorder(db.dataSource());
      AtomicBoolean hasExecuted = new AtomicBoolean();
      DataSource failing =
          TestConnections.failCalls(
              recorder.getDataSource(),
              call -> {
                hasExecuted.compareAndSet(false, call.kind() == CallKind.EXECUTE);
                return hasExecuted.get() && call.method().equals(method);
              },
              TestConnections::createUncheckedFailure);
      catchThrowable(() -> handOverFromAdaToAlan(failing));
      String situation = "Alan had changed, and then " + method + "() threw a runtime exception.";
      recorder.assertAllClosed(situation);
      DatabaseSnapshot.of(db).assertChanges(situation);
    }
  }

  @Check(step = 2, name = "a conflict names the colleague who has changed")
  void conflictNamesChangedColleague(Database db) throws SQLException {
    storeWithAlanChanged(db);

    assertConflict(db, createAlan(), "changed");
  }

  @Check(step = 2, name = "a conflict names the person on call who has changed")
  void conflictNamesChangedPersonOnCall(Database db) throws SQLException {
    SampleRows.insertRows(db);
    new ConcurrentWriter(db.dataSource()).incrementVersion(createAda());

    assertConflict(db, createAda(), "changed");
  }

  @Check(step = 2, name = "a deleted colleague is a conflict too")
  void conflictNamesDeletedColleague(Database db) throws SQLException {
    SampleRows.insertRows(db);
    new ConcurrentWriter(db.dataSource()).deleteRow(createAlan());

    assertConflict(db, createAlan(), "deleted");
  }

  @Check(step = 2, name = "a database failure is neither a conflict nor a success")
  void reportsAFailure(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachCall(CallKind.CONNECT, CallKind.EXECUTE, CallKind.COMMIT);
    Actor<Outcome> alice = race.actor("Alice", () -> handOverFromAdaToAlan(race.dataSource()));

    race.check(
        db -> {
          if (isDone(alice)) {
            assertHandedOver(db);
          } else {
            assertThat(alice.injectedFailures())
                .withFailMessage(
                    "Nobody else changed anything. Alice must get Done, or the database's own"
                        + " exception, so that the failure can be diagnosed.")
                .anyMatch(alice::reported);
          }
        });
  }

  @Check(step = 2, name = "both people need exactly the version that the user saw")
  void requiresEqualVersions(Database db) throws SQLException {
    SampleRows.insertRows(db);
    HandOver script = new HandOver(db.dataSource());
    Seen ada = toSeen(createAda());
    Seen alan = toSeen(createAlan());
    for (long offset : List.of(1L, 1L << 32)) {
      assertThat(script.run(new Seen(ada.id(), ada.version() + offset), alan))
          .as("Alice's form has a version that Ada has never had, so she has not seen the row")
          .isEqualTo(new Outcome.Conflict(ada.id()));
      assertThat(script.run(ada, new Seen(alan.id(), alan.version() + offset)))
          .as("Alice's form has a version that Alan has never had, so she has not seen the row")
          .isEqualTo(new Outcome.Conflict(alan.id()));
    }
    assertThat(script.run(new Seen(999, 1), alan))
        .as("The outcome if the person on call has been deleted")
        .isEqualTo(new Outcome.Conflict(999));
    DatabaseSnapshot.of(db).assertUnchanged("Every hand-over was rejected.");
    script.run(ada, alan);
    assertThat(script.run(ada, alan))
        .as("The outcome of a stale form whose change is already stored")
        .isInstanceOf(Outcome.Conflict.class);
  }

  @Check(step = 2, name = "a deadlock or a constraint violation is not reported as a conflict")
  void doesNotMapSqlStateToConflict(Database db) throws SQLException {
    SampleRows.insertRows(db);
    for (SQLException failure : TestConnections.createTypicalFailures()) {
      DataSource failing =
          Interceptor.around(
              db.dataSource(),
              call -> {
                if (call.kind() == CallKind.EXECUTE) {
                  throw failure;
                }
                return call.proceed();
              });
      assertThat(catchThrowable(() -> handOverFromAdaToAlan(failing)))
          .withFailMessage(
              "Nobody changed Ada or Alan, so Alice needs the SQLException: %s",
              failure.getMessage())
          .isInstanceOf(SQLException.class);
    }
  }

  @Check(step = 2, name = "every type of exception from a statement or the commit is propagated")
  void propagatesEachFailure(Database db) throws SQLException {
    JdbcFailureAssertions.assertPropagatesEachFailure(db, HandOverTest::handOverFromAdaToAlan);
  }

  private static Outcome handOverFromAdaToAlan(DataSource dataSource) throws SQLException {
    return new HandOver(dataSource).run(toSeen(createAda()), toSeen(createAlan()));
  }

  static boolean isDone(Actor<Outcome> actor) {
    return actor.succeeded() && actor.result().equals(DONE);
  }

  private static int countOnCall(DataSource dataSource) throws SQLException {
    return new QueryRunner(dataSource)
        .query("SELECT COUNT(*) FROM person WHERE on_call", row -> row.next() ? row.getInt(1) : 0);
  }

  private static void storeWithAlanChanged(Database db) throws SQLException {
    SampleRows.insertRows(db);
    new ConcurrentWriter(db.dataSource()).incrementVersion(createAlan());
  }

  private static String[] getExpectedChanges() {
    Person ada = createAda();
    Person alan = createAlan();
    ada.setOnCall(false);
    alan.setOnCall(true);
    return new String[] {DatabaseSnapshot.describeWrite(ada), DatabaseSnapshot.describeWrite(alan)};
  }

  private static void assertHandedOver(Database db) throws SQLException {
    DatabaseSnapshot.of(db)
        .assertChanges("Alice was told that Alan has taken over from Ada.", getExpectedChanges());
  }

  private static void assertConflict(Database db, Person stale, String changeKind) {
    Outcome expected = new Outcome.Conflict(stale.getId());
    String situation =
        "Someone %s %s (id %d).".formatted(changeKind, stale.getName(), stale.getId());
    try {
      Outcome outcome = handOverFromAdaToAlan(db.dataSource());
      assertThat(outcome)
          .withFailMessage("%s The view must explain that, but it gets %s.", situation, outcome)
          .isEqualTo(expected);
    } catch (SQLException e) {
      throw new AssertionError(situation + " Expected a Conflict outcome, but got " + e, e);
    }
  }

  private static List<String> getNamesOnCall(Database db) throws SQLException {
    return db.column(String.class, "SELECT name FROM person WHERE on_call ORDER BY id");
  }
}
