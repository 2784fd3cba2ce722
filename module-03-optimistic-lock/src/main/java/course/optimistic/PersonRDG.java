package course.optimistic;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.dbutils.QueryRunner;

/**
 * One user's copy of a row of {@code person}, and the version at which that copy was read.
 *
 * <p>The copy is <em>stale</em> once the row has another version or has been deleted. A stale copy
 * can neither be saved nor deleted, whatever other requests and other servers do concurrently.
 *
 * <p>Every method works in the request's {@link Transaction}, which it neither ends nor closes, and
 * leaves no statement open. A database failure is an {@link SQLException}, never a conflict.
 */
public final class PersonRDG {
  private static final QueryRunner SQL = new QueryRunner();

  private final long id;
  private long version;
  private Details details;

  /** Creates a copy of the row {@code id} that was read when the row had {@code version}. */
  public PersonRDG(long id, long version, Details details) {
    this.id = id;
    this.version = version;
    this.details = details;
  }

  /**
   * Step 1. Stores the details and the request's {@link Stamp}, and increments the row's version by
   * one, even if no value differs.
   *
   * <p>Step 2. After a save this copy has the row's new version, so it can be saved again. After
   * any exception it has the version that it had before. A copy whose save is rolled back later
   * must be read again.
   *
   * @throws LostUpdateException if this copy is stale, in which case nothing is written. Step 4: it
   *     says that the row has been deleted, or else who changed it last and when.
   */
  public void update() throws SQLException, LostUpdateException {
    Stamp stamp = Transaction.stamp();
    // TODO 3.1
    SQL.update(
        Transaction.connection(),
        """
        UPDATE person
        SET first_name = ?, last_name = ?, phone = ?,
            changed_by = ?, changed_at = ?, version = version + 1
        WHERE id = ?
        """,
        details.firstName(),
        details.lastName(),
        details.phone(),
        stamp.user(),
        Timestamp.from(stamp.time()),
        id);
    version++;
  }

  /**
   * Step 3. Removes the row.
   *
   * @throws LostUpdateException if this copy is stale, in which case nothing is removed. Step 4: it
   *     says what happened, as for {@link #update}.
   */
  public void delete() throws SQLException, LostUpdateException {
    // TODO 3.1
    SQL.update(Transaction.connection(), "DELETE FROM person WHERE id = ?", id);
  }

  /**
   * Step 2. Adds a row with the details, the request's stamp and a first version of your choice.
   *
   * @return a copy of the new row, which can be saved without being read again
   */
  public static PersonRDG insert(Details details) throws SQLException {
    // TODO 3.1
    Stamp stamp = Transaction.stamp();
    long id =
        SQL.insert(
            Transaction.connection(),
            """
            INSERT INTO person (first_name, last_name, phone, changed_by, changed_at, version)
            VALUES (?, ?, ?, ?, ?, 1)
            """,
            PersonRDG::readGeneratedKey,
            details.firstName(),
            details.lastName(),
            details.phone(),
            stamp.user(),
            Timestamp.from(stamp.time()));
    return new PersonRDG(id, 0, details);
  }

  /** Returns a new copy of the row with this id, or empty. */
  public static Optional<PersonRDG> find(long id) throws SQLException {
    return selectPeople("SELECT * FROM person WHERE id = ?", id).stream().findFirst();
  }

  /** Returns new copies of all rows, ordered by id. */
  public static List<PersonRDG> findAll() throws SQLException {
    return selectPeople("SELECT * FROM person ORDER BY id");
  }

  public long getId() {
    return id;
  }

  public long getVersion() {
    return version;
  }

  public Details getDetails() {
    return details;
  }

  /** Changes this copy only. */
  public void setDetails(Details details) {
    this.details = details;
  }

  private static List<PersonRDG> selectPeople(String query, Object... parameters)
      throws SQLException {
    return SQL.query(Transaction.connection(), query, PersonRDG::mapRows, parameters);
  }

  private static List<PersonRDG> mapRows(ResultSet rows) throws SQLException {
    List<PersonRDG> people = new ArrayList<>();
    while (rows.next()) {
      long id = rows.getLong("id");
      long version = rows.getLong("version");
      Details details =
          new Details(
              rows.getString("first_name"), rows.getString("last_name"), rows.getString("phone"));
      people.add(new PersonRDG(id, version, details));
    }
    return people;
  }

  private static long readGeneratedKey(ResultSet keys) throws SQLException {
    keys.next();
    return keys.getLong(1);
  }
}
