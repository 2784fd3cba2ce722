package course.optimistic;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import java.util.Optional;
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
      WHERE id = ?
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
    // TODO 3.6
    long maxVersionRead = people.stream().mapToLong(PersonRDG::getVersion).max().orElse(0);
    for (PersonRDG person : people) {
      Optional<PersonRDG> stored = PersonRDG.find(person.getId());
      if (stored.isEmpty() || stored.get().getVersion() > maxVersionRead) {
        throw new StaleRowsException(List.of(person.getId()));
      }
    }
    Object[][] rows = people.stream().map(PersonBatch::toParameters).toArray(Object[][]::new);
    SQL.batch(connection, UPDATE, rows);
    connection.commit();
    return people;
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
      person.getId()
    };
  }
}
