package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;
import lockstep.race.jdbc.Interceptor;

@Exercise
class KeyTableHiddenTest {
  @Check(step = 2, name = "a counter can have any name, and a block any size")
  void supportsAnyCounterNameAndBlockSize(Database db) throws Exception {
    SqlErrorExplainer.runOrExplain(
        "A reservation from the counter \"dean's list\"",
        () -> {
          KeyTableTest.assertReservesBlock(db, "dean's list", 1, 1);
          KeyTableTest.assertReservesBlock(db, "dean's list", 4096, 2);
        });
    KeyTableTest.assertReservesBlock(db, "locker", 7, 1);
  }

  @Check(step = 2, name = "counters with similar names are independent")
  void matchesCounterNameExactly(Database db) throws SQLException {
    List<String> counters =
        List.of("order line", "order_line", "Order_Line", "order%", " order line", "");
    for (String counter : counters) {
      KeyTableTest.assertReservesBlock(db, counter, 3, 1);
    }
    for (String counter : counters) {
      KeyTableTest.assertReservesBlock(db, counter, 2, 4);
    }
  }

  @Check(step = 2, name = "the first block of a counter can have the largest size")
  void supportsLargestBlockSize(Database db) throws SQLException {
    KeyTableTest.assertReservesBlock(db, "event", Integer.MAX_VALUE, 1);
    KeyTableTest.assertReservesBlock(db, "event", Integer.MAX_VALUE, 1L << 31);
  }

  @Check(step = 2, name = "a counter can have any value, and a name of the greatest length")
  void supportsAnyCounterValue(Database db) throws SQLException {
    for (long nextId : new long[] {0, -1, (1L << 53) + 1}) {
      db.execute("INSERT INTO id_counter VALUES (?, ?)", "counter " + nextId, nextId);
      KeyTableTest.assertReservesBlock(db, "counter " + nextId, 3, nextId);
    }
    KeyTableTest.assertReservesBlock(db, "\u00e9".repeat(39) + "1", 3, 1);
    KeyTableTest.assertReservesBlock(db, "\u00e9".repeat(39) + "2", 3, 1);
  }

  @Check(step = 2, name = "one object creates a counter again after a failure or a deletion")
  void remembersNoCounters(Database db) throws SQLException {
    AtomicBoolean isDown = new AtomicBoolean(true);
    KeyTable keyTable = new KeyTable(FailureAssertions.failWhile(isDown, db));
    FailureAssertions.assertReportsOutage("reserve", () -> keyTable.reserve("event", 5));
    isDown.set(false);

    for (int round = 0; round < 2; round++) {
      List<Long> firstIds =
          List.of(
              keyTable.reserve("event", 5),
              keyTable.reserve("event", 2),
              keyTable.reserve("event", 5));

      assertThat(firstIds)
          .withFailMessage(
              "The counter had no row, so blocks of 5, 2 and 5 must start at 1, 6 and 8. They start at %s.",
              firstIds)
          .containsExactly(1L, 6L, 8L);
      db.execute("DELETE FROM id_counter");
    }
  }

  @Check(
      step = 2,
      name = "every kind of database error is an exception, for a new or an old counter")
  void reportsEachError(Database db) throws SQLException {
    db.execute("INSERT INTO id_counter VALUES ('invoice', 1000)");

    for (String counter : List.of("invoice", "event")) {
      FailureAssertions.assertReportsEachError(
          db,
          "reserve",
          database -> {
            db.execute("DELETE FROM id_counter WHERE name = 'event'");
            new KeyTable(database).reserve(counter, 5);
          });
    }
  }

  @Check(
      step = 2,
      name = "a failure after a duplicate key is an exception, and leaks no connection")
  void handlesFailureAfterDuplicateKey(Database db) throws SQLException {
    LeakAssertions.assertClosesConnections(
        db,
        database -> {
          db.execute("DELETE FROM id_counter");
          Interceptor otherServer =
              new ConcurrentInsertInterceptor(db, "INSERT INTO id_counter VALUES ('event', 501)");
          new KeyTable(Interceptor.around(database, otherServer)).reserve("event", 5);
        });

    db.execute("DELETE FROM id_counter");
    AtomicBoolean isDown = new AtomicBoolean();
    Interceptor otherServer =
        new ConcurrentInsertInterceptor(db, "INSERT INTO id_counter VALUES ('event', 501)");
    Interceptor outageTrigger =
        call -> {
          try {
            return otherServer.intercept(call);
          } catch (SQLException e) {
            isDown.set(true);
            throw e;
          }
        };
    KeyTable keyTable =
        new KeyTable(Interceptor.around(FailureAssertions.failWhile(isDown, db), outageTrigger));
    Throwable thrown = catchThrowable(() -> keyTable.reserve("event", 5));

    assertThat(!isDown.get() || thrown instanceof SQLException)
        .withFailMessage(
            "Another server created the counter first, and then the database went down. reserve must throw an SQLException, but threw %s.",
            thrown == null ? "nothing" : thrown)
        .isTrue();
  }
}
