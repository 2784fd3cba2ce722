package course.identity;

import static org.assertj.core.api.Assertions.assertThat;

import course.identity.PersonTable.PersonRow;
import java.sql.SQLException;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class RoomsHiddenTest {

  @Check(step = 1, name = "a room can have many people, and they can move again")
  void movesManyPeopleTwice(Database db) throws SQLException {
    PersonTable.insertCopies(db, new PersonRow(5_000_000_000L, "Pat", "Doe", "Hall\\1"), 1100);
    Rooms rooms = new Rooms(db.dataSource());

    List<Integer> counts = List.of(rooms.move("Hall\\1", ""), rooms.move("", "Aula"));

    assertThat(db.column(String.class, "SELECT DISTINCT room FROM person"))
        .withFailMessage("1100 people were moved twice, and some of them did not arrive.")
        .containsExactly("Aula");
    assertThat(counts)
        .withFailMessage("1100 people moved twice, but move returned %s.", counts)
        .containsExactly(1100, 1100);
  }

  @Check(step = 1, name = "a failure of any JDBC call is an exception, not a wrong count")
  void reportsFailureOfEachCall(Race race) throws Exception {
    FailureAssertions.injectFailures(race);
    race.setUp(db -> PersonTable.insertCopies(db, new PersonRow(907, "Pat", "Doe", "Hall"), 2));
    Actor<Integer> alice =
        race.actor("Alice", () -> new Rooms(race.dataSource()).move("Hall", "Aula"));

    FailureAssertions.checkResultUnlessFailed(
        race,
        alice,
        db -> {
          int movedCount = db.rows("SELECT id FROM person WHERE room = 'Aula'").size();
          assertThat(List.of(movedCount, alice.result()))
              .withFailMessage(
                  "%d of 2 people moved, and move returned %d.", movedCount, alice.result())
              .containsOnly(2);
        });
  }

  @Check(step = 1, name = "a room's name can have any length that fits, and any characters")
  void matchesLongAndUnicodeNames(Database db) throws SQLException {
    String longestName = "Salle d'\u00e9tude \"\u6559\u5ba4\"; -- ".repeat(2).substring(0, 40);
    PersonTable.insertRows(
        db,
        new PersonRow(907, "Pat", "Doe", longestName),
        new PersonRow(908, "Sam", "Doe", "null"));

    new RoomMoveVerifier(longestName + "2", "Aula").verifyMove(db);
    new RoomMoveVerifier(longestName, "Aula").verifyMove(db);
    new RoomMoveVerifier("null", longestName).verifyMove(db);
  }

  @Check(step = 1, name = "every kind of database error is an exception")
  void reportsEachError(Database db) throws SQLException {
    PersonTable.insertRows(db, new PersonRow(907, "Pat", "Doe", "Hall"));

    FailureAssertions.assertReportsEachError(
        db,
        "move",
        database -> {
          db.execute("UPDATE person SET room = 'Hall'");
          new Rooms(database).move("Hall", "Aula");
        });
  }
}
