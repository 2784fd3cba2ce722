package course.identity;

import static org.assertj.core.api.Assertions.assertThat;

import course.identity.PersonTable.PersonRow;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import org.junit.jupiter.api.BeforeEach;

@Exercise
class RoomsTest {
  @BeforeEach
  void insertFourPeople(Database db) throws SQLException {
    PersonTable.insertRows(
        db,
        new PersonRow(131, "Ada", "Lovelace", "Attic"),
        new PersonRow(142, "Alan", "Turing", "Attic"),
        new PersonRow(153, "Grace", "Hopper", "Lab"),
        new PersonRow(164, "Edna", "O'Brien", "Writers' Room"));
  }

  @Check(step = 1, name = "everyone in the room moves, and nobody else does")
  void movesOnlyOccupantsOfGivenRoom(Database db) throws SQLException {
    new RoomMoveVerifier("Attic", "Library").verifyMove(db);
  }

  @Check(step = 1, name = "nobody moves out of an empty room")
  void returnsZeroForEmptyRoom(Database db) throws SQLException {
    new RoomMoveVerifier("Cellar", "Lab").verifyMove(db);
  }

  @Check(step = 1, name = "a room's name can have an apostrophe")
  void acceptsApostropheInRoomName(Database db) throws SQLException {
    new RoomMoveVerifier("Writers' Room", "Dean's Office").verifyMove(db);
  }

  @Check(step = 1, name = "a room's name is not a pattern")
  void treatsWildcardsAsLiterals(Database db) throws SQLException {
    PersonTable.insertRows(
        db,
        new PersonRow(175, "Emmy", "Noether", "Hut_8"),
        new PersonRow(186, "Joan", "Clarke", "Hut 8"));

    new RoomMoveVerifier("Hut_8", "Library").verifyMove(db);
  }

  @Check(step = 1, name = "letter case and spaces are part of a room's name")
  void matchesRoomNameExactly(Database db) throws SQLException {
    PersonTable.insertRows(
        db,
        new PersonRow(175, "Emmy", "Noether", "attic"),
        new PersonRow(186, "Joan", "Clarke", " Attic "));

    new RoomMoveVerifier("attic", "LAB").verifyMove(db);
    new RoomMoveVerifier(" Attic ", " Room ? 100% ").verifyMove(db);
  }

  @Check(step = 1, name = "people with the same name, or already in the new room, are not affected")
  void countsOnlyPeopleWhoMoved(Database db) throws SQLException {
    PersonTable.insertRows(db, new PersonRow(175, "Ada", "Lovelace", "Cellar"));

    new RoomMoveVerifier("Attic", "Lab").verifyMove(db);
  }

  @Check(
      step = 1,
      name = "the count is right even if another user adds people to the room meanwhile")
  void countsPeopleAddedConcurrently(Database db) throws SQLException {
    List<Long> newcomerIds = new ArrayList<>(List.of(175L, 186L));
    Interceptor otherUser =
        call -> {
          if (call.kind() == CallKind.EXECUTE && !newcomerIds.isEmpty()) {
            PersonTable.insertRows(
                db, new PersonRow(newcomerIds.removeFirst(), "Pat", "Doe", "Attic"));
          }
          return call.proceed();
        };

    int count = new Rooms(Interceptor.around(db.dataSource(), otherUser)).move("Attic", "Library");

    int movedCount = db.rows("SELECT id FROM person WHERE room = 'Library'").size();
    assertThat(count)
        .withFailMessage(
            "%d people moved, but move returned %d. Another user added a person to the Attic before each of your statements, so a separate count is out of date.",
            movedCount, count)
        .isEqualTo(movedCount);
  }

  @Check(step = 1, name = "a database failure is an exception, not a count")
  void reportsFailure(Database db) {
    Rooms rooms = new Rooms(FailureAssertions.failAlways(db));

    FailureAssertions.assertReportsOutage("move", () -> rooms.move("Attic", "Lab"));
  }

  @Check(step = 1, name = "no connection is left open")
  void closesConnections(Database db) throws SQLException {
    LeakAssertions.assertClosesConnections(
        db, database -> new Rooms(database).move("Cellar", "Lab"));
    LeakAssertions.assertClosesConnections(
        db,
        database -> {
          db.execute("UPDATE person SET room = 'Attic' WHERE id = 131");
          new Rooms(database).move("Attic", "Lab");
        });
  }
}
