package course.optimistic;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.dbutils.QueryRunner;

/**
 * Saves many people as one change, which is all that its request writes. So, unlike a gateway, it
 * ends the request's transaction itself.
 */
public final class PersonBatch {
  private static final QueryRunner SQL = new QueryRunner();
  private static final String UPDATE =
      """
      UPDATE person
      SET first_name = ?, last_name = ?, phone = ?,
          changed_by = ?, changed_at = ?, version = version + 1
      WHERE id = ? AND version = ?
      """;

  private PersonBatch() {}

  /**
   * Step 1. Writes each row as {@link PersonRDG#update} would, and commits. If any copy is stale,
   * or the database fails, it rolls back instead, so that no row is changed. The copies passed in
   * are never changed.
   *
   * <p>Step 3. For a JDBC batch, some drivers return {@link java.sql.Statement#SUCCESS_NO_INFO}
   * instead of any row count. The outcome is the same with them. You need not use a JDBC batch.
   *
   * @param people copies of different rows, possibly none
   * @return copies of the saved rows with their new versions, in the same order
   * @throws StaleRowsException if any copy is stale. Step 2: it has the id of every stale copy, and
   *     no other, in any order.
   */
  public static List<PersonRDG> saveAll(List<PersonRDG> people)
      throws SQLException, StaleRowsException {
    Connection connection = Transaction.connection();
    try {
      int[] updateCounts = executeUpdates(connection, people);
      List<Long> staleIds = new ArrayList<>();
      for (int i = 0; i < updateCounts.length; i++) {
        if (updateCounts[i] == 0) {
          staleIds.add(people.get(i).getId());
        }
      }
      if (!staleIds.isEmpty()) {
        // If this rollback fails, the caller must get that failure: it commits after a conflict.
        connection.rollback();
        throw new StaleRowsException(staleIds);
      }
      connection.commit();
    } catch (SQLException failure) {
      try {
        connection.rollback();
      } catch (SQLException rollbackFailure) {
        failure.addSuppressed(rollbackFailure);
      }
      throw failure;
    }
    return people.stream()
        .map(person -> new PersonRDG(person.getId(), person.getVersion() + 1, person.getDetails()))
        .toList();
  }

  /** Returns the number of rows that each person's statement matched. */
  private static int[] executeUpdates(Connection connection, List<PersonRDG> people)
      throws SQLException {
    Object[][] rows = people.stream().map(PersonBatch::toParameters).toArray(Object[][]::new);
    int[] updateCounts = SQL.batch(connection, UPDATE, rows);
    if (Arrays.stream(updateCounts).anyMatch(count -> count == Statement.SUCCESS_NO_INFO)) {
      // SUCCESS_NO_INFO does not say whether a row matched. A single statement returns a count.
      connection.rollback();
      for (int i = 0; i < rows.length; i++) {
        updateCounts[i] = SQL.update(connection, UPDATE, rows[i]);
      }
    }
    return updateCounts;
  }

  private static Object[] toParameters(PersonRDG person) {
    Details details = person.getDetails();
    Stamp stamp = Transaction.stamp();
    return new Object[] {
      details.firstName(),
      details.lastName(),
      details.phone(),
      stamp.user(),
      Timestamp.from(stamp.time()),
      person.getId(),
      person.getVersion()
    };
  }
}
