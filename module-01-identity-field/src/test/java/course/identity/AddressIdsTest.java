package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.race.jdbc.Interceptor;

@Exercise
class AddressIdsTest {
  @Check(step = 1, name = "two forms that are open at once have different ids")
  void twoOpenForms(Race race) {
    race.separateServers();
    defineConcurrentReservations(race);
  }

  @Check(step = 1, name = "two threads of one server get different ids")
  void twoThreadsReserve(Race race) {
    defineConcurrentReservations(race);
  }

  @Check(step = 1, name = "a form that is never saved leaves no address behind")
  void writesNoRow(Database db) throws SQLException {
    new AddressIds(db.dataSource()).reserve();

    assertThat(db.rows("SELECT * FROM address"))
        .withFailMessage("A user only opened the form, and the directory has a new address.")
        .isEmpty();
    assertThat(db.rows("SELECT * FROM id_counter"))
        .withFailMessage("reserve() must write no row, but it wrote one to id_counter.")
        .isEmpty();
  }

  @Check(
      step = 1,
      name = "an id is never returned again, even if its address is deleted or unsaved")
  void neverReturnsSameIdTwice(Database db) throws SQLException {
    AddressIds ids = new AddressIds(db.dataSource());
    long deletedId = ids.reserve();
    db.execute("INSERT INTO address VALUES (?, '221B Baker Street')", deletedId);
    long unsavedId = ids.reserve();
    db.execute("DELETE FROM address");

    long lastId = ids.reserve();

    assertThat(List.of(deletedId, unsavedId, lastId))
        .withFailMessage(
            "Address %d was saved and deleted, and the form with the id %d is still open. The next"
                + " form got the id %d. All three must differ.",
            deletedId, unsavedId, lastId)
        .doesNotHaveDuplicates();
  }

  @Check(step = 1, name = "each id is a new value of the sequence that other programs use")
  void returnsNewValueOfSharedSequence(Database db) throws SQLException {
    AddressIds ids = new AddressIds(db.dataSource());
    for (int i = 0; i < 2; i++) {
      long previousValue = fetchNextSequenceValue(db);
      long id = ids.reserve();
      long nextValue = fetchNextSequenceValue(db);

      assertThat(id > previousValue && id < nextValue)
          .withFailMessage(
              "Another program got %d from the sequence, reserve() returned %d, and the program"
                  + " then got %d. The id is not a new value of that sequence, so two rows will"
                  + " eventually get the same id.",
              previousValue, id, nextValue)
          .isTrue();
    }
  }

  @Check(step = 1, name = "it also works with PostgreSQL's SQL for sequences")
  void supportsPostgresSyntax(Database db) {
    Throwable thrown = catchThrowable(new AddressIds(PostgresSequenceSyntax.applyTo(db))::reserve);

    assertThat(thrown)
        .withFailMessage(
            "On PostgreSQL, nobody could open the form for a new address. The class Sequences has the SQL for each database.\n%s",
            thrown)
        .isNull();
  }

  @Check(step = 1, name = "a database failure is an exception, not an id")
  void reportsFailure(Race race) {
    FailureAssertions.injectFailures(race);
    Actor<Long> alice = race.actor("Alice", new AddressIds(race.dataSource())::reserve);

    FailureAssertions.checkResultUnlessFailed(
        race,
        alice,
        db ->
            assertThat(alice.result())
                .withFailMessage(
                    "%sAlice's form carries the id %d, which the sequence never returned.",
                    FailureAssertions.describeInjectedFailure(alice), alice.result())
                .isStrictlyBetween(500L, fetchNextSequenceValue(db)));
  }

  @Check(step = 1, name = "the sequence can have any value and any increment")
  void returnsUnchangedSequenceValue() throws SQLException {
    Schema schema =
        new Schema(
            """
        CREATE SEQUENCE address_id START WITH 70000000000000007 INCREMENT BY 7;
        CREATE TABLE address (id BIGINT PRIMARY KEY, street VARCHAR(80) NOT NULL);
        """);
    try (Database db = Database.create(schema)) {
      AddressIds ids = new AddressIds(db.dataSource());
      for (int i = 0; i < 3; i++) {
        long id = ids.reserve();

        assertThat(id >= 70_000_000_000_000_007L && id % 7 == 0)
            .withFailMessage(
                "The sequence starts at 70000000000000007 and has the increment 7, but reserve() returned %d.",
                id)
            .isTrue();
      }
    }
  }

  @Check(step = 1, name = "no id is invented when the database fails after an earlier call")
  void reportsFailureAfterSuccess(Database db) throws SQLException {
    AtomicBoolean isDown = new AtomicBoolean();
    AddressIds ids = new AddressIds(FailureAssertions.failWhile(isDown, db));
    ids.reserve();
    isDown.set(true);

    FailureAssertions.assertReportsOutage("reserve", ids::reserve);
  }

  @Check(step = 1, name = "every kind of database error is an exception")
  void reportsEachError(Database db) {
    FailureAssertions.assertReportsEachError(
        db, "reserve", database -> new AddressIds(database).reserve());
  }

  @Check(step = 1, name = "no row is written, not even temporarily")
  void executesNoWrite(Database db) throws SQLException {
    List<String> writes = new ArrayList<>();
    Interceptor recorder =
        call -> {
          if (FailureAssertions.isWrite(call)) {
            writes.add(call.text());
          }
          return call.proceed();
        };

    new AddressIds(Interceptor.around(db.dataSource(), recorder)).reserve();

    assertThat(writes)
        .withFailMessage("reserve() must write nothing, but it ran %s.", writes)
        .isEmpty();
  }

  @Check(step = 1, name = "no connection is left open")
  void closesConnections(Database db) throws SQLException {
    LeakAssertions.assertClosesConnections(db, database -> new AddressIds(database).reserve());
  }

  private static void defineConcurrentReservations(Race race) {
    AddressIds ids = new AddressIds(race.dataSource());
    Actor<Long> alice = race.actor("Alice", ids::reserve);
    Actor<Long> bob = race.actor("Bob", ids::reserve);

    race.check(
        db ->
            assertThat(alice.result())
                .withFailMessage(
                    "Both forms for a new address carry the id %d. The second save fails with a"
                        + " duplicate key.",
                    alice.result())
                .isNotEqualTo(bob.result()));
  }

  private static long fetchNextSequenceValue(Database db) throws SQLException {
    try (Connection connection = db.dataSource().getConnection()) {
      return db.value(Long.class, Sequences.nextValueQuery(connection, "address_id"));
    }
  }
}
