package course.rdg;

import static course.rdg.PersonRow.GRACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class SnapshotTest {
  static final Map<Integer, String> LEVEL_NAMES =
      Map.of(
          Connection.TRANSACTION_READ_UNCOMMITTED,
          "READ UNCOMMITTED",
          Connection.TRANSACTION_READ_COMMITTED,
          "READ COMMITTED",
          Connection.TRANSACTION_REPEATABLE_READ,
          "REPEATABLE READ",
          Connection.TRANSACTION_SERIALIZABLE,
          "SERIALIZABLE");

  private static final PersonRow YONATH = new PersonRow(640, "Ada", "Yonath", null, 1939);
  private static final String SET_PHONE_SQL = "UPDATE person SET phone = '555-0103' WHERE id = 640";

  @Check(step = 1, name = "someone who gets a phone meanwhile is on exactly one list")
  void reportIsConsistent(Race race) throws Exception {
    Actor<PhoneList> alice = addReportActor(race);
    race.actor(
        "Bob",
        () -> {
          new QueryRunner(race.dataSource()).update(SET_PHONE_SQL);
        });
    race.check(
        db -> {
          PhoneList list = alice.result();
          assertThat(Stream.concat(list.withPhone().stream(), list.withoutPhone().stream()))
              .withFailMessage(
                  "Ada Yonath was in the directory all along, but Alice's report has %s with a"
                      + " phone and %s without.",
                  list.withPhone(), list.withoutPhone())
              .containsExactlyInAnyOrder("Hopper", "Yonath");
        });
  }

  @Check(step = 1, name = "a change that is never committed is never seen")
  void noDirtyRead(Race race) throws Exception {
    Actor<PhoneList> alice = addReportActor(race);
    race.actor(
        "Bob",
        () -> {
          try (Connection connection = race.dataSource().getConnection()) {
            connection.setAutoCommit(false);
            new QueryRunner().update(connection, SET_PHONE_SQL);
            connection.rollback();
          }
        });
    race.check(
        db ->
            assertThat(alice.result())
                .withFailMessage(
                    "Bob rolled back, so Ada Yonath never had a phone. Alice printed %s.",
                    alice.result())
                .isEqualTo(new PhoneList(List.of("Hopper"), List.of("Yonath"))));
  }

  @Check(step = 1, name = "the queries run once, and their result is returned")
  void runsQueriesOnceAndReturnsResult(Database db) throws SQLException {
    AtomicInteger runCount = new AtomicInteger();

    Integer result = RequestScope.run(db, () -> Snapshot.read(runCount::incrementAndGet));

    assertThat(runCount)
        .withFailMessage("The queries ran %s times instead of once.", runCount)
        .hasValue(1);
    assertThat(result)
        .withFailMessage("The queries returned 1, but read() returned %s.", result)
        .isOne();
  }

  @Check(step = 1, name = "queries that fail are not run again")
  void doesNotRetryQueries(Database db) {
    AtomicInteger runCount = new AtomicInteger();
    Snapshot.Queries<Void> queries =
        () -> {
          if (runCount.incrementAndGet() == 1) {
            throw new SQLException("The transaction could not be serialized", "40001");
          }
          return null;
        };

    catchThrowable(() -> RequestScope.run(db, () -> Snapshot.read(queries)));

    assertThat(runCount)
        .withFailMessage("The queries failed, and ran %s times instead of once.", runCount)
        .hasValue(1);
  }

  @Check(step = 2, name = "the connection's settings are restored after a snapshot")
  void restoresConnectionAfterSuccess(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE, YONATH);
    try (RequestScope request = new RequestScope(db.dataSource())) {
      Snapshot.read(PhoneList::load);

      assertConnectionRestored(request, "After a snapshot");
    }
  }

  @Check(step = 2, name = "the connection's settings are restored after queries that throw")
  void restoresConnectionAfterFailure(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE, YONATH);
    SQLException sqlException = new SQLException("The disk is full");
    RuntimeException runtimeException = new IllegalStateException("The report has a bug");
    Error overflow = new StackOverflowError("The report calls itself");
    try (RequestScope request = new RequestScope(db.dataSource())) {
      assertPropagates(
          sqlException,
          () -> {
            throw sqlException;
          });
      assertConnectionRestored(request, "After queries that threw an SQLException");

      assertPropagates(
          runtimeException,
          () -> {
            throw runtimeException;
          });
      assertConnectionRestored(request, "After queries that threw a RuntimeException");

      assertPropagates(
          overflow,
          () -> {
            throw overflow;
          });
      assertConnectionRestored(request, "After queries that threw an Error");
    }
  }

  @Check(step = 2, name = "nothing that the queries write is kept")
  void rollsBackWrites(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE, YONATH);
    try (RequestScope request = new RequestScope(db.dataSource())) {
      // A read-only transaction may reject the write, which is equivalent to a rollback.
      Snapshot.read(
          () -> catchThrowable(() -> new QueryRunner().update(request.connection, SET_PHONE_SQL)));
    }

    PersonRow.assertRowsEqual(
        "Reading a report changed the directory.", PersonRow.readRows(db), GRACE, YONATH);
  }

  @Check(step = 2, name = "nothing that the queries write is kept if they then throw")
  void rollsBackWritesAfterFailure(Database db) throws SQLException {
    PersonRow.insertRows(db, GRACE, YONATH);
    List<Snapshot.Queries<Void>> failures =
        List.of(
            () -> {
              throw new SQLException("The disk is full");
            },
            () -> {
              throw new IllegalStateException("The report has a bug");
            },
            () -> {
              throw new StackOverflowError("The report calls itself");
            });
    for (Snapshot.Queries<Void> failure : failures) {
      Throwable thrown =
          catchThrowable(
              () ->
                  RequestScope.run(
                      db,
                      () ->
                          Snapshot.read(
                              () -> {
                                new QueryRunner()
                                    .update(ConnectionRegistry.current(), SET_PHONE_SQL);
                                return failure.run();
                              })));

      PersonRow.assertRowsEqual(
          "A report failed with " + thrown + ", and changed the directory.",
          PersonRow.readRows(db),
          GRACE,
          YONATH);
    }
  }

  @Check(step = 2, name = "two requests at different levels each get their own level back")
  void twoRequestsRestoreTheirLevels(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE, YONATH));
    ConcurrentRequests.assertIndependent(
        race,
        createReportRequest("Alice", Connection.TRANSACTION_READ_COMMITTED),
        createReportRequest("Bob", Connection.TRANSACTION_SERIALIZABLE));
  }

  private static ConcurrentRequests.UserRequest createReportRequest(String user, int level) {
    RequestScope.RequestBody<String> body =
        () -> {
          Connection connection = ConnectionRegistry.current();
          connection.setTransactionIsolation(level);
          Snapshot.read(PhoneList::load);
          return LEVEL_NAMES.get(connection.getTransactionIsolation());
        };
    return new ConcurrentRequests.UserRequest(user, body, LEVEL_NAMES.get(level));
  }

  private static Actor<PhoneList> addReportActor(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, GRACE, YONATH));
    return race.actor(
        "Alice", () -> RequestScope.run(race.dataSource(), () -> Snapshot.read(PhoneList::load)));
  }

  private static void assertPropagates(Throwable failure, Snapshot.Queries<Void> failingQueries) {
    Throwable thrown =
        catchThrowable(
            () ->
                Snapshot.read(
                    () -> {
                      PhoneList.load();
                      return failingQueries.run();
                    }));
    assertThat(thrown)
        .withFailMessage(
            "The queries threw %s, but their caller got %s.",
            failure, thrown == null ? "no exception" : thrown)
        .isSameAs(failure);
  }

  private static void assertConnectionRestored(RequestScope request, String context)
      throws SQLException {
    assertThat(request.connection.isClosed())
        .withFailMessage("%s, the request's connection is closed.", context)
        .isFalse();
    assertThat(request.connection.getAutoCommit())
        .withFailMessage(
            "%s, auto-commit is still off. Whatever the request saves next is never committed.",
            context)
        .isTrue();
    assertThat(request.connection.getTransactionIsolation())
        .withFailMessage(
            "%s, the connection is no longer at READ COMMITTED, which the rest of the request was"
                + " written for.",
            context)
        .isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
    assertThat(request.connection.isReadOnly())
        .withFailMessage(
            "%s, the connection is read-only, so the request can save nothing.", context)
        .isFalse();
  }
}
