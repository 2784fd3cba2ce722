package course.unitofwork;

import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createAlan;
import static course.unitofwork.SampleRows.createEdna;
import static course.unitofwork.SampleRows.createGrace;
import static course.unitofwork.SampleRows.toSeen;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;

@Exercise
class HandOverHiddenTest {

  @Check(
      step = 1,
      name = "whichever two calls fail, it stores all or nothing and closes the connection")
  void isAtomicDespiteTwoFailures(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachPairOfCalls(
        CallKind.CONFIGURE, CallKind.EXECUTE, CallKind.COMMIT, CallKind.ROLLBACK);
    race.forbidLeaks();
    Actor<Outcome> alice =
        race.actor(
            "Alice",
            () -> new HandOver(race.dataSource()).run(toSeen(createAda()), toSeen(createAlan())));

    race.check(
        db -> {
          List<String> changes = DatabaseSnapshot.of(db).getChanges();
          assertThat(changes.size() == 2 || (changes.isEmpty() && !HandOverTest.isDone(alice)))
              .withFailMessage(
                  "Both changes must be stored, or neither, and Done means both. Stored: %s",
                  changes)
              .isTrue();
        });
  }

  @Check(step = 1, name = "of two concurrent hand-overs to one person, exactly one is stored")
  void twoHandOversToOnePerson(Race race) throws Exception {
    race.separateServers();
    race.setUp(SampleRows::insertRows);
    HandOver script = new HandOver(race.dataSource());
    race.actor("Alice", () -> script.run(toSeen(createAda()), toSeen(createAlan())))
        .mayFailWith(SQLException.class);
    race.actor("Bob", () -> script.run(toSeen(createGrace()), toSeen(createAlan())))
        .mayFailWith(SQLException.class);

    race.check(
        db -> {
          List<String> changes = DatabaseSnapshot.of(db).getChanges();
          assertThat(changes)
              .withFailMessage(
                  "Both users saw Alan off call, so he can take over from only one person. Stored: %s",
                  changes)
              .hasSize(2);
        });
  }

  @Check(
      step = 2,
      name = "a person who already has the requested state keeps it, and is checked too")
  void setsStateInsteadOfToggling(Database db) throws SQLException {
    SampleRows.insertRows(db);
    HandOver script = new HandOver(db.dataSource());

    assertThat(script.run(new Seen(153, 228), toSeen(createEdna())))
        .as("The outcome if Alan, who is off call, hands over with a stale version")
        .isEqualTo(new Outcome.Conflict(153));
    assertThat(script.run(toSeen(createAda()), new Seen(142, 216)))
        .as("The outcome if Grace, who is on call, takes over with a stale version")
        .isEqualTo(new Outcome.Conflict(142));
    assertThat(script.run(toSeen(createAlan()), toSeen(createGrace())))
        .as("The outcome if Alan hands over to Grace, and both versions are current")
        .isEqualTo(new Outcome.Done());
    DatabaseSnapshot.of(db).assertChanges("Alan was off call already, and Grace on call.");
  }

  @Check(step = 2, name = "ids and versions can exceed 32 bits")
  void supportsLargeIdsAndVersions(Database db) throws SQLException {
    Person mary = new Person(131 + (1L << 32), 1L << 33, "Mary Somerville", true);
    Person emmy = new Person(153 + (1L << 32), 1L << 34, "Emmy Noether", false);
    SampleRows.insertRows(db, mary);
    SampleRows.insertRows(db, emmy);
    HandOver script = new HandOver(db.dataSource());

    assertThat(script.run(toSeen(mary), new Seen(emmy.getId(), 0)))
        .as("The outcome if Emmy's version is stale")
        .isEqualTo(new Outcome.Conflict(emmy.getId()));
    assertThat(script.run(toSeen(mary), toSeen(emmy)))
        .as("The outcome if both versions are current")
        .isEqualTo(new Outcome.Done());
    assertThat(db.column(String.class, "SELECT name FROM person WHERE on_call"))
        .as("The people on call")
        .containsExactly("Emmy Noether");
  }
}
