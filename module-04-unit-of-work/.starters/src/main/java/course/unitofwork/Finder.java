package course.unitofwork;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * Finds objects for one request, and returns exactly one object for each row.
 *
 * <p>Every object that a method loads is added to the identity map. If the map already has an
 * object for that row, the method returns that object unchanged, with its unsaved edits and its
 * version, instead of the loaded copy. No method returns an object that is marked as removed.
 *
 * <p>The database determines which rows are in a list, and in what order. A list therefore contains
 * no object that is not stored yet.
 */
public final class Finder {
  private final DataSource dataSource;
  private final IdentityMap map;

  public Finder(DataSource dataSource, IdentityMap map) {
    this.dataSource = dataSource;
    this.map = map;
  }

  /**
   * <b>Step 1.</b> Returns the person with {@code id}. Queries the database only if the map has no
   * such person.
   */
  public Optional<Person> person(long id) throws SQLException {
    // TODO 4.3
    return PersonMapper.selectById(dataSource, id);
  }

  /** <b>Step 2.</b> Returns all people. */
  public List<Person> people() throws SQLException {
    return PersonMapper.selectAll(dataSource);
  }

  /** <b>Step 2.</b> Returns the people who are on call according to their rows. */
  public List<Person> peopleOnCall() throws SQLException {
    return PersonMapper.selectOnCall(dataSource);
  }

  /** <b>Step 2.</b> Returns the addresses whose rows belong to person {@code personId}. */
  public List<Address> addressesOf(long personId) throws SQLException {
    return AddressMapper.selectOf(dataSource, personId);
  }
}
