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
 * <p>A token is an opaque version. It only has to distinguish each state of a row from all earlier
 * states. Every method works in the request's {@link Transaction}, which it neither ends nor
 * closes. A database failure is an {@link SQLException}, never a conflict.
 */
public final class AddressRDG {
  private static final QueryRunner SQL = new QueryRunner();

  private final long id;
  private long token;
  private String street;
  private String city;

  /** Creates a copy of the row {@code id} that was read when the row had {@code token}. */
  public AddressRDG(long id, long token, String street, String city) {
    this.id = id;
    this.token = token;
    this.street = street;
    this.city = city;
  }

  /**
   * Stores the street and the city.
   *
   * <p>Step 1. Each save gives the row, and this copy, a token that the row has never had,
   * independently of any clock: several saves can occur within one clock tick, and clocks can be
   * set back. After an exception this copy has the token that it had before.
   *
   * <p>Step 2. All this also holds when another request, on any server, saves or deletes the row
   * concurrently.
   *
   * @throws LostUpdateException if the row has been saved or deleted since this copy was read, in
   *     which case nothing is written. It need not say which.
   */
  public void update() throws SQLException, LostUpdateException {
    // TODO 3.2
    Long storedToken =
        SQL.query(
            Transaction.connection(),
            "SELECT token FROM address WHERE id = ?",
            new ScalarHandler<Long>(),
            id);
    if (storedToken == null || storedToken != token) {
      throw new LostUpdateException();
    }
    long nextToken = Transaction.stamp().time().getEpochSecond();
    SQL.update(
        Transaction.connection(),
        "UPDATE address SET street = ?, city = ?, token = ? WHERE id = ?",
        street,
        city,
        nextToken,
        id);
    token = nextToken;
  }

  /** Returns new copies of all rows, ordered by id. */
  public static List<AddressRDG> findAll() throws SQLException {
    return SQL.query(
        Transaction.connection(), "SELECT * FROM address ORDER BY id", AddressRDG::mapRows);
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

  private static List<AddressRDG> mapRows(ResultSet rows) throws SQLException {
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
