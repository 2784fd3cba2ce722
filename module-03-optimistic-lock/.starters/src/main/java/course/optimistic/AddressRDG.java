package course.optimistic;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/**
 * One user's copy of a row of {@code address}, and the token that the row had when it was read.
 *
 * <p>A token means nothing by itself. It only has to tell each state of a row from all the earlier
 * ones. Every method works in the request's {@link Transaction}, which it neither ends nor closes.
 * A failure of the database is an {@link SQLException}, never a conflict.
 */
public final class AddressRDG {
  private static final QueryRunner SQL = new QueryRunner();

  private final long id;
  private long token;
  private String street;
  private String city;

  /** A copy of the row with this id, which somebody read when it had this token. */
  public AddressRDG(long id, long token, String street, String city) {
    this.id = id;
    this.token = token;
    this.street = street;
    this.city = city;
  }

  /**
   * Stores the street and the city.
   *
   * <p>Step 1. Each save gives the row, and this copy, a token that the row has never had, whatever
   * any clock says: saves come in bursts, and clocks are set back. After an exception this copy has
   * the token that it had before.
   *
   * <p>Step 2. All this also holds when another request, on any server, saves or deletes the row at
   * the same moment.
   *
   * @throws LostUpdateException if the row has been saved or deleted since this copy was read, in
   *     which case nothing is written. It need not say which.
   */
  public void update() throws SQLException, LostUpdateException {
    // TODO 3.2
    Long stored =
        SQL.query(
            Transaction.connection(),
            "SELECT token FROM address WHERE id = ?",
            new ScalarHandler<Long>(),
            id);
    if (stored == null || stored != token) {
      throw new LostUpdateException();
    }
    long next = Transaction.stamp().time().getEpochSecond();
    SQL.update(
        Transaction.connection(),
        "UPDATE address SET street = ?, city = ?, token = ? WHERE id = ?",
        street,
        city,
        next,
        id);
    token = next;
  }

  /** Fresh copies of all rows, by id. */
  public static List<AddressRDG> findAll() throws SQLException {
    return SQL.query(
        Transaction.connection(), "SELECT * FROM address ORDER BY id", AddressRDG::copies);
  }

  public long getId() {
    return id;
  }

  public long getToken() {
    return token;
  }

  public String getStreet() {
    return street;
  }

  public String getCity() {
    return city;
  }

  /** Changes this copy only. */
  public void moveTo(String street, String city) {
    this.street = street;
    this.city = city;
  }

  private static List<AddressRDG> copies(ResultSet rows) throws SQLException {
    List<AddressRDG> addresses = new ArrayList<>();
    while (rows.next()) {
      addresses.add(
          new AddressRDG(
              rows.getLong("id"),
              rows.getLong("token"),
              rows.getString("street"),
              rows.getString("city")));
    }
    return addresses;
  }
}
