package course.unitofwork;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * Finds objects for one request, and gives it one object for each row.
 *
 * <p>Whatever a method loads goes into the map. If the map already has an object for that row, the
 * method returns that object just as it is, with its unsaved edits and its version, and not the
 * fresh copy. No method returns an object that is marked as removed.
 *
 * <p>The database decides which rows are in a list, and in what order. So a list knows nothing of
 * objects that are not stored yet.
 */
public final class Finder {
  private final DataSource dataSource;
  private final IdentityMap map;

  public Finder(DataSource dataSource, IdentityMap map) {
    this.dataSource = dataSource;
    this.map = map;
  }

  /** <b>Step 1.</b> The person with this id. It asks the database only if the map has none. */
  public Optional<Person> person(long id) throws SQLException {
    // TODO 4.3
    return PersonMapper.selectById(dataSource, id);
  }

  /** <b>Step 2.</b> Everyone. */
  public List<Person> people() throws SQLException {
    return PersonMapper.selectAll(dataSource);
  }

  /** <b>Step 2.</b> Those whose row says that they are on call. */
  public List<Person> peopleOnCall() throws SQLException {
    return PersonMapper.selectOnCall(dataSource);
  }

  /** <b>Step 2.</b> The addresses whose row belongs to this person. */
  public List<Address> addressesOf(long personId) throws SQLException {
    return AddressMapper.selectOf(dataSource, personId);
  }
}
