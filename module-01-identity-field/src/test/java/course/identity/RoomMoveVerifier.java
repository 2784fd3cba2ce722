package course.identity;

import static java.util.stream.Collectors.joining;

import course.identity.PersonTable.PersonRow;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.JdbcCall;

/** Calls {@link Rooms#move} once. A failure shows the SQL and each person's room. */
final class RoomMoveVerifier {
  private static final String ROW_FORMAT = "  %-15s %-15s %-15s %s";

  private record RoomAssignment(String person, String before, String after, String expected) {
    boolean isWrong() {
      return !after.equals(expected);
    }

    @Override
    public String toString() {
      String annotation = isWrong() ? "<- should be " + expected : "";
      return ROW_FORMAT.formatted(person, before, after, annotation).stripTrailing();
    }
  }

  private final String from;
  private final String to;
  private final List<JdbcCall> statements = new ArrayList<>();

  RoomMoveVerifier(String from, String to) {
    this.from = from;
    this.to = to;
  }

  void verifyMove(Database db) throws SQLException {
    List<PersonRow> before = PersonTable.readRows(db);
    int returnedCount = executeMove(db);
    List<PersonRow> after = PersonTable.readRows(db);

    List<RoomAssignment> assignments =
        before.stream().map(person -> createAssignment(person, after)).toList();
    if (assignments.stream().anyMatch(RoomAssignment::isWrong)) {
      throw createMismatchFailure(describeWrongAssignments(assignments), formatTable(assignments));
    }
    long expectedCount = before.stream().filter(person -> person.room().equals(from)).count();
    if (returnedCount != expectedCount) {
      throw createMismatchFailure(
          "Everyone is in the right room, but move returned %d instead of %d."
              .formatted(returnedCount, expectedCount),
          "It must return how many people moved.");
    }
  }

  private int executeMove(Database db) {
    DataSource recordingDataSource =
        Interceptor.around(
            db.dataSource(),
            call -> {
              if (call.isStep()) {
                statements.add(call);
              }
              return call.proceed();
            });
    try {
      return new Rooms(recordingDataSource).move(from, to);
    } catch (SQLException e) {
      throw createSqlFailure(e);
    }
  }

  private RoomAssignment createAssignment(PersonRow person, List<PersonRow> after) {
    String currentRoom =
        after.stream()
            .filter(row -> row.id() == person.id())
            .map(PersonRow::room)
            .findFirst()
            .orElse("(deleted)");
    return new RoomAssignment(
        person.getFullName(),
        person.room(),
        currentRoom,
        person.room().equals(from) ? to : person.room());
  }

  private String describeWrongAssignments(List<RoomAssignment> assignments) {
    List<RoomAssignment> wrongAssignments =
        assignments.stream().filter(RoomAssignment::isWrong).toList();
    List<RoomAssignment> unexpectedMoves =
        wrongAssignments.stream().filter(assignment -> !assignment.before().equals(from)).toList();
    return unexpectedMoves.isEmpty()
        ? formatNames(wrongAssignments) + " did not arrive in the " + to + "."
        : "Only the " + from + " was to move, but " + formatNames(unexpectedMoves) + " moved too.";
  }

  private AssertionError createMismatchFailure(String summary, String detail) {
    String sql =
        statements.isEmpty()
            ? formatCall() + " ran no SQL."
            : formatCall()
                + " ran:\n"
                + statements.stream().map(RoomMoveVerifier::formatStatement).collect(joining("\n"));
    return new AssertionError("\n" + String.join("\n\n", summary, sql, detail));
  }

  private AssertionError createSqlFailure(SQLException error) {
    String summary = formatCall() + " ended with an SQLException.";
    String sql = statements.isEmpty() ? "" : "\n" + formatStatement(statements.getLast());
    return new AssertionError(
        "\n" + summary + sql + "\n\n" + SqlErrorExplainer.explainError(error));
  }

  private String formatCall() {
    return "move(\"%s\", \"%s\")".formatted(from, to);
  }

  private static String formatStatement(JdbcCall statement) {
    String outcome = statement.outcome().replaceFirst("^error: .*", "rejected");
    return "  " + statement.text() + (outcome.isEmpty() ? "" : "  -> " + outcome);
  }

  private static String formatTable(List<RoomAssignment> assignments) {
    return ROW_FORMAT.formatted("", "before", "after", "").stripTrailing()
        + assignments.stream().map(assignment -> "\n" + assignment).collect(joining());
  }

  private static String formatNames(List<RoomAssignment> assignments) {
    return assignments.size() > 2
        ? assignments.size() + " people"
        : assignments.stream().map(RoomAssignment::person).collect(joining(" and "));
  }
}
