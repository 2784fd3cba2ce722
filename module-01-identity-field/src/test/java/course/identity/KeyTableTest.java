package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.SqlFormatter;

@Exercise
class KeyTableTest {
  private static final int BLOCK_SIZE = 10;
  private static final int MAX_ATTEMPTS = 200;

  @Check(step = 1, name = "two servers that reserve at once get blocks of their own")
  void twoServersReserve(Race race) throws Exception {
    race.setUp(db -> db.execute("INSERT INTO id_counter VALUES ('invoice', 1000)"));
    defineConcurrentReservations(race, 1000);
  }

  @Check(step = 1, name = "a block starts at next_id, and is stored when reserve returns")
  void reservesConsecutiveBlocks(Database db) throws SQLException {
    db.execute("INSERT INTO id_counter VALUES ('invoice', 5000000000), ('parcel', 300)");

    assertReservesBlock(db, "invoice", BLOCK_SIZE, 5_000_000_000L);
    assertReservesBlock(db, "invoice", 25, 5_000_000_010L);

    assertCounters(db, "Only invoice ids were reserved.", "invoice 5000000035", "parcel 300");
  }

  @Check(step = 1, name = "a database failure is an exception, not a block")
  void reportsFailure(Race race) throws Exception {
    race.setUp(db -> db.execute("INSERT INTO id_counter VALUES ('invoice', 1000)"));
    defineFailingReservation(race, 1000);
  }

  @Check(step = 1, name = "a server gets its block however often other servers reserve meanwhile")
  void reservesUnderContention(Database db) throws SQLException {
    db.execute("INSERT INTO id_counter VALUES ('invoice', 1000)");
    ConcurrentReservationInterceptor otherServers = new ConcurrentReservationInterceptor(db);
    KeyTable keyTable =
        new KeyTable(PostgresSimulator.applyTo(Interceptor.around(db.dataSource(), otherServers)));

    for (int i = 0; i < 2; i++) {
      long firstId = reserveOrFail(keyTable, "Other servers were reserving ids too");

      assertThat(otherServers.getFirstIds())
          .withFailMessage(
              "Alice's server got 10 ids from %d on, and another server has some of them too.",
              firstId)
          .noneMatch(
              other ->
                  other < firstId + BLOCK_SIZE
                      && firstId < other + ConcurrentReservationInterceptor.BLOCK_SIZE);
    }
    long otherIdCount =
        (long) otherServers.getFirstIds().size() * ConcurrentReservationInterceptor.BLOCK_SIZE;
    assertCounters(
        db,
        "From 1000 on, Alice's server reserved 20 ids and other servers %d."
            .formatted(otherIdCount),
        "invoice " + (1020 + otherIdCount));
  }

  @Check(step = 1, name = "two threads of one server can reserve from different counters")
  void twoThreadsReserve(Race race) throws Exception {
    race.setUp(
        db -> db.execute("INSERT INTO id_counter VALUES ('invoice', 1000), ('parcel', 300)"));
    KeyTable keyTable = new KeyTable(race.dataSource());
    Actor<Long> alice = race.actor("Alice", () -> keyTable.reserve("invoice", BLOCK_SIZE));
    Actor<Long> bob = race.actor("Bob", () -> keyTable.reserve("parcel", 25));

    race.check(
        db -> {
          assertThat(List.of(alice.result(), bob.result()))
              .withFailMessage(
                  "The lowest free ids were 1000 for invoices and 300 for parcels, but the blocks start at %d and %d.",
                  alice.result(), bob.result())
              .containsExactly(1000L, 300L);
          assertCounters(
              db, "10 invoice ids and 25 parcel ids were reserved.", "invoice 1010", "parcel 325");
        });
  }

  @Check(step = 2, name = "two servers can be the first to use a counter")
  void twoServersCreate(Race race) {
    defineConcurrentReservations(race, 1);
  }

  @Check(step = 2, name = "a block follows a concurrently created first block of any size")
  void reservesAfterConcurrentlyInsertedBlock(Database db) throws SQLException {
    Interceptor concurrentInsert =
        new ConcurrentInsertInterceptor(db, "INSERT INTO id_counter VALUES ('invoice', 501)");
    DataSource database =
        PostgresSimulator.applyTo(Interceptor.around(db.dataSource(), concurrentInsert));

    long firstId =
        reserveOrFail(new KeyTable(database), "Another server created the counter first");

    assertThat(firstId)
        .withFailMessage(
            "Another server created the counter first and reserved the ids 1 to 500. Alice's block must start at 501, but starts at %d.",
            firstId)
        .isEqualTo(501);
    assertCounters(db, "Alice's server reserved 10 ids from 501 on.", "invoice 511");
  }

  @Check(step = 2, name = "each new counter starts at 1 and is independent of the others")
  void createsEachCounterAtOne(Database db) throws SQLException {
    assertReservesBlock(db, "invoice", BLOCK_SIZE, 1);
    assertReservesBlock(db, "parcel", 25, 1);
    assertReservesBlock(db, "invoice", BLOCK_SIZE, 11);

    assertCounters(db, "20 invoice ids and 25 parcel ids are reserved.", "invoice 21", "parcel 26");
  }

  @Check(step = 2, name = "a failure to create a counter is an exception, not a block")
  void reportsFailureToCreate(Race race) {
    defineFailingReservation(race, 1);
  }

  @Check(step = 2, name = "a database that stays down is not retried forever")
  void stopsRetryingWhenDatabaseIsDown(Database db) {
    assertStopsRetrying(db, CallKind.CONNECT, new SQLException("The database is down", "08001"));
    assertStopsRetrying(db, CallKind.EXECUTE, new SQLException("The disk is full", "53100"));
    assertStopsRetrying(
        db, CallKind.EXECUTE, new SQLException("A CHECK constraint is violated", "23514"));
  }

  @Check(step = 2, name = "no connection is left open")
  void closesConnections(Database db) throws SQLException {
    LeakAssertions.assertClosesConnections(
        db,
        database -> {
          db.execute("DELETE FROM id_counter");
          KeyTable keyTable = new KeyTable(database);
          keyTable.reserve("invoice", BLOCK_SIZE);
          keyTable.reserve("invoice", BLOCK_SIZE);
        });
  }

  /** Reserves a block, and asserts that it starts at {@code expectedFirstId} and is committed. */
  static void assertReservesBlock(Database db, String counter, int size, long expectedFirstId)
      throws SQLException {
    long firstId = new KeyTable(db.dataSource()).reserve(counter, size);

    assertThat(firstId)
        .withFailMessage(
            "The lowest free id of %s was %d, but the block starts at %d.",
            counter, expectedFirstId, firstId)
        .isEqualTo(expectedFirstId);
    Long nextId = readNextId(db, counter);
    assertThat(nextId)
        .withFailMessage(
            "The ids %d to %d of %s were reserved, so other servers must see the next_id %d. They"
                + " see %s.",
            firstId,
            firstId + size - 1,
            counter,
            firstId + size,
            nextId == null ? "no row" : nextId)
        .isEqualTo(firstId + size);
  }

  private static void defineConcurrentReservations(Race race, long lowestFreeId) {
    race.separateServers();
    KeyTable keyTable = new KeyTable(race.dataSource());
    Actor<Long> alice = race.actor("Alice", () -> keyTable.reserve("invoice", BLOCK_SIZE));
    Actor<Long> bob = race.actor("Bob", () -> keyTable.reserve("invoice", BLOCK_SIZE));
    alice.mayThrow(SQLException.class);
    bob.mayThrow(SQLException.class);

    race.check(
        db -> {
          assertReserved(db, alice, lowestFreeId);
          assertReserved(db, bob, lowestFreeId);
          assertThat(Math.abs(alice.result() - bob.result()))
              .withFailMessage(
                  "Alice's server got the ids %s, and Bob's got %s. Two invoices will have the same"
                      + " id.",
                  formatBlock(alice), formatBlock(bob))
              .isGreaterThanOrEqualTo(BLOCK_SIZE);
        });
  }

  private static void defineFailingReservation(Race race, long lowestFreeId) {
    FailureAssertions.injectFailures(race);
    KeyTable keyTable = new KeyTable(race.dataSource());
    Actor<Long> server = race.actor("Alice", () -> keyTable.reserve("invoice", BLOCK_SIZE));

    FailureAssertions.checkResultUnlessFailed(
        race, server, db -> assertReserved(db, server, lowestFreeId));
  }

  private static void assertReserved(Database db, Actor<Long> server, long lowestFreeId)
      throws SQLException {
    assertThat(server.succeeded())
        .withFailMessage(
            "Nothing is wrong with the database, but %s's server got an exception and no ids.",
            server.name())
        .isTrue();
    Long nextId = readNextId(db, "invoice");
    assertThat(
            nextId != null
                && server.result() >= lowestFreeId
                && server.result() + BLOCK_SIZE <= nextId)
        .withFailMessage(
            "%sThe table does not show the ids %s as reserved, yet %s's server will use them. Its"
                + " next_id was %d and is now %s.",
            FailureAssertions.describeInjectedFailure(server),
            formatBlock(server),
            server.name(),
            lowestFreeId,
            nextId == null ? "missing" : nextId)
        .isTrue();
  }

  private static void assertCounters(Database db, String message, String... expectedCounters)
      throws SQLException {
    List<String> stored =
        db.rows("SELECT * FROM id_counter").stream()
            .map(row -> row.get("name") + " " + row.get("next_id"))
            .toList();
    RowAssertions.assertSameRows(message, stored, List.of(expectedCounters));
  }

  private static Long readNextId(Database db, String counter) throws SQLException {
    return db.value(Long.class, "SELECT next_id FROM id_counter WHERE name = ?", counter);
  }

  private static String formatBlock(Actor<Long> server) {
    return server.result() + " to " + (server.result() + BLOCK_SIZE - 1);
  }

  private static long reserveOrFail(KeyTable keyTable, String context) {
    try {
      return keyTable.reserve("invoice", BLOCK_SIZE);
    } catch (SQLException e) {
      boolean isSyntaxError = "42601".equals(e.getSQLState());
      throw new AssertionError(
          (isSyntaxError ? "The application ran on PostgreSQL" : context)
              + ", and Alice's server got an exception instead of ids.\n"
              + SqlFormatter.getShortMessage(e)
              + (SqlErrors.isDuplicateKey(e) ? "\n" + PostgresSimulator.DUPLICATE_KEY_HINT : ""),
          e);
    }
  }

  private static void assertStopsRetrying(Database db, CallKind failingKind, SQLException error) {
    AtomicInteger attemptCount = new AtomicInteger();
    DataSource failingDataSource =
        Interceptor.around(
            db.dataSource(),
            call -> {
              if (call.kind() != failingKind) {
                return call.proceed();
              }
              if (attemptCount.incrementAndGet() > MAX_ATTEMPTS) {
                throw new AssertionError("More than " + MAX_ATTEMPTS + " attempts");
              }
              throw new SQLException(error.getMessage(), error.getSQLState());
            });

    Throwable thrown =
        catchThrowable(() -> new KeyTable(failingDataSource).reserve("invoice", BLOCK_SIZE));

    assertThat(attemptCount.get())
        .withFailMessage(
            "%s (SQLState %s), and reserve was still trying after %d attempts, so the request hangs. A retry helps after a duplicate key, but not after this error.",
            error.getMessage(), error.getSQLState(), MAX_ATTEMPTS)
        .isLessThanOrEqualTo(MAX_ATTEMPTS);
    assertThat(thrown)
        .withFailMessage("%s. The caller must get an SQLException.", error.getMessage())
        .isInstanceOf(SQLException.class);
  }
}
