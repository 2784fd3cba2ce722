package course.rdg;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.OptionalInt;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.SteppableScenario;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.Scenario;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.MapHandler;

@Exercise
class ScheduleTest {
  private static final String NEW_NAME = "King";
  private static final String NEW_PHONE = "555-0199";

  @Check(step = 1, name = "the database rejects one of the saves")
  void databaseRejectsOneSave() throws SQLException {
    ScheduleResult result = runSchedule(Schedule.thatTheDatabaseRefuses());

    result.assertCondition(
        result.hasRollback(), "The database detected no conflict, and committed both saves.");
    result.printTimeline(
        "The database rejected a save, so its user can be notified. Nothing is lost silently.");
  }

  @Check(step = 2, name = "both saves succeed, and Alice's change is gone")
  void firstUpdateIsLost() throws SQLException {
    ScheduleResult result = runSchedule(Schedule.thatLosesAnUpdate());
    PersonRow ada = result.row();

    result.assertCondition(
        !result.hasRollback(),
        "The database rejected a save. In a lost update, neither user gets an error.");
    result.assertCondition(
        NEW_PHONE.equals(ada.phone()), "Bob's change is gone, and this step asks for Alice's.");
    result.assertCondition(
        !ada.lastName().equals(NEW_NAME),
        "Nothing was lost: the row has both changes, " + ada + ".");
    result.printTimeline("Alice and Bob were both told \"saved\", and the row is " + ada + ".");
  }

  @Check(step = 2, name = "no transaction begins while another is active")
  void transactionsAreSerial() throws SQLException {
    ScheduleResult result = runSchedule(Schedule.thatLosesAnUpdate());
    OptionalInt overlap = result.findFirstOverlap();

    result.assertCondition(
        overlap.isEmpty(),
        "At statement " + overlap.orElse(0) + ", the other user's transaction is still active.");
  }

  @SteppableScenario(name = "a save that succeeds is not lost")
  void bothEditAda(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, PersonRow.ADA.withId(EditSession.ID)));
    EditSession session = new EditSession(race);
    Actor<String> alice = race.actor("Alice", () -> session.editField("last_name", NEW_NAME));
    Actor<String> bob = race.actor("Bob", () -> session.editField("phone", NEW_PHONE));
    race.check(
        db -> {
          PersonRow ada = PersonRow.readRows(db).getFirst();
          assertStoredOrRejected(alice, "last name", NEW_NAME.equals(ada.lastName()));
          assertStoredOrRejected(bob, "phone number", NEW_PHONE.equals(ada.phone()));
        });
  }

  private static void assertStoredOrRejected(Actor<String> user, String field, boolean stored) {
    assertThat(stored || user.result().equals(EditSession.REJECTED))
        .withFailMessage("%s was told \"saved\", and the new %s is gone.", user.name(), field)
        .isTrue();
  }

  private static ScheduleResult runSchedule(String schedule) throws SQLException {
    return ScheduleResult.of(Scenario.of(ScheduleTest.class, "bothEditAda"), schedule);
  }

  /** Simulates one user's edit: two requests, each a SERIALIZABLE transaction. */
  private record EditSession(Race race) {
    static final long ID = 207;
    static final String REJECTED = "rejected";

    private static final QueryRunner SQL = new QueryRunner();
    private static final String ROLLBACK_SQL_STATE_CLASS = "40";

    /** Opens the form, changes one field and saves. Returns the message for the user. */
    String editField(String field, String value) throws SQLException {
      Map<String, Object> form = openForm();
      form.put(field, value);
      race.note("types '" + value + "' into the form");
      return saveForm(form);
    }

    private Map<String, Object> openForm() throws SQLException {
      try (Connection connection = beginTransaction()) {
        Map<String, Object> form =
            SQL.query(
                connection,
                "SELECT last_name, phone FROM person WHERE id = ?",
                new MapHandler(),
                ID);
        connection.commit();
        return form;
      }
    }

    private String saveForm(Map<String, Object> form) throws SQLException {
      try (Connection connection = beginTransaction()) {
        try {
          SQL.query(connection, "SELECT id FROM person WHERE id = ?", new MapHandler(), ID);
          SQL.update(
              connection,
              "UPDATE person SET last_name = ?, phone = ? WHERE id = ?",
              form.get("last_name"),
              form.get("phone"),
              ID);
          connection.commit();
          return "saved";
        } catch (SQLException e) {
          if (!String.valueOf(e.getSQLState()).startsWith(ROLLBACK_SQL_STATE_CLASS)) {
            throw e;
          }
          connection.rollback();
          return REJECTED;
        }
      }
    }

    private Connection beginTransaction() throws SQLException {
      Connection connection = race.dataSource().getConnection();
      connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      connection.setAutoCommit(false);
      return connection;
    }
  }
}
