package course.rdg;

import static java.sql.Connection.TRANSACTION_SERIALIZABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.TreeSet;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;

@Exercise
class SnapshotHiddenTest {

  @Check(step = 1, name = "the last of several queries still sees the first one's rows")
  void laterQueriesSeeTheSameRows(Database db) throws SQLException {
    PersonRow.insertRows(db, PersonRow.GRACE, PersonRow.EDNA);
    Snapshot.Queries<PhoneList> queries =
        () -> {
          PhoneList.load();
          // A solution that locks the rows it reads may block this delete, which is also valid.
          catchThrowable(() -> db.execute("DELETE FROM person WHERE id = ?", PersonRow.EDNA.id()));
          return PhoneList.load();
        };

    PhoneList lastReport = RequestScope.run(db, () -> Snapshot.read(queries));

    assertThat(lastReport.withPhone())
        .withFailMessage("A report began with Hopper and O'Brien, and ended with %s.", lastReport)
        .containsExactly("Hopper", "O'Brien");
  }

  @Check(step = 2, name = "a request that was SERIALIZABLE stays so")
  void restoresSerializableIsolationLevel(Database db) throws SQLException {
    try (RequestScope request = new RequestScope(db.dataSource())) {
      request.connection.setTransactionIsolation(TRANSACTION_SERIALIZABLE);

      Snapshot.read(PhoneList::load);

      assertThat(request.connection.getTransactionIsolation())
          .withFailMessage(
              "The request chose SERIALIZABLE, and a snapshot lowered its isolation level.")
          .isEqualTo(TRANSACTION_SERIALIZABLE);
    }
  }

  @Check(step = 1, name = "the queries see one moment at whatever level the request was")
  void isConsistentFromEveryLevel(Database db) throws SQLException {
    PersonRow.insertRows(db, PersonRow.GRACE);
    for (int level : new TreeSet<>(SnapshotTest.LEVEL_NAMES.keySet())) {
      try (RequestScope request = new RequestScope(db.dataSource())) {
        request.connection.setTransactionIsolation(level);
        Snapshot.Queries<Boolean> queries =
            () -> {
              PhoneList firstReport = PhoneList.load();
              // A solution that locks the rows it reads may block this insert, which is also valid.
              catchThrowable(() -> PersonRow.insertRows(db, PersonRow.EDNA.withId(level)));
              return firstReport.equals(PhoneList.load());
            };

        assertThat(Snapshot.read(queries))
            .withFailMessage(
                "In a request at %s, a person was added between two reports of one snapshot, and they differ.",
                SnapshotTest.LEVEL_NAMES.get(level))
            .isTrue();
      }
    }
  }

  @Check(step = 2, name = "every level is restored, whether the queries return or throw")
  void restoresEveryLevel(Database db) throws SQLException {
    try (RequestScope request = new RequestScope(db.dataSource())) {
      for (int level : new TreeSet<>(SnapshotTest.LEVEL_NAMES.keySet())) {
        request.connection.setTransactionIsolation(level);

        Snapshot.read(() -> null);
        assertRestored(request.connection, level, "returned null");
        catchThrowable(
            () ->
                Snapshot.read(
                    () -> {
                      throw new SQLException("The disk is full");
                    }));
        assertRestored(request.connection, level, "threw an exception");
      }
    }
  }

  private static void assertRestored(Connection connection, int level, String outcome)
      throws SQLException {
    assertThat(connection.getAutoCommit() && connection.getTransactionIsolation() == level)
        .withFailMessage(
            "A request was in auto-commit mode at %s. After queries that %s, it is not.",
            SnapshotTest.LEVEL_NAMES.get(level), outcome)
        .isTrue();
  }
}
