package course.unitofwork;

import java.sql.SQLException;
import java.util.ArrayList;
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
    if (map.isRemoved(Person.class, id)) {
      return Optional.empty();
    }
    Optional<Person> known = map.get(Person.class, id);
    if (known.isPresent()) {
      return known;
    }
    Optional<Person> loaded = PersonMapper.selectById(dataSource, id);
    loaded.ifPresent(map::add);
    return loaded;
  }

  /** <b>Step 2.</b> Everyone. */
  public List<Person> people() throws SQLException {
    return throughMap(Person.class, PersonMapper.selectAll(dataSource));
  }

  /** <b>Step 2.</b> Those whose row says that they are on call. */
  public List<Person> peopleOnCall() throws SQLException {
    return throughMap(Person.class, PersonMapper.selectOnCall(dataSource));
  }

  /** <b>Step 2.</b> The addresses whose row belongs to this person. */
  public List<Address> addressesOf(long personId) throws SQLException {
    return throughMap(Address.class, AddressMapper.selectOf(dataSource, personId));
  }

  private <T extends DomainObject> List<T> throughMap(Class<T> type, List<T> copies) {
    List<T> found = new ArrayList<>();
    for (T copy : copies) {
      if (!map.isRemoved(type, copy.getId())) {
        T object = map.get(type, copy.getId()).orElse(copy);
        map.add(object);
        found.add(object);
      }
    }
    return found;
  }
}
