package course.unitofwork;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes the changes of a unit of work to the database, with the statements in {@link Mappers}. The
 * application shares one instance among all requests, which run concurrently.
 */
public final class DatabaseWriter implements ChangeWriter {
  // Any lock order prevents a deadlock, as long as every server uses the same one.
  private static final Comparator<DomainObject> LOCK_ORDER =
      Comparator.comparing(DomainObject::table).thenComparingLong(DomainObject::getId);

  private final Transactions transactions;

  public DatabaseWriter(Transactions transactions) {
    this.transactions = transactions;
  }

  /**
   * Inserts the new objects, updates the dirty ones and deletes the removed ones.
   *
   * <p><b>Step 1.</b> Either all changes are stored, or none is and this method throws. The lists
   * come in any order, yet no statement violates a constraint of {@code schema.sql}. A new or dirty
   * address may belong to a new person. A removed person's addresses are removed too, or moved to
   * another person. A label is reused only by a new address that replaces a removed one.
   *
   * <p><b>Step 2.</b> After a success, each new, dirty or read object has the version of its row. A
   * failure is propagated, and every object then has the version that it had before.
   *
   * <p><b>Step 3.</b> Two servers that update or delete the same rows concurrently do not deadlock.
   * One succeeds, and the other gets a {@link LostUpdateException}. Adding or moving an address can
   * lock its person's row too, but you may assume that this person is then in one of the lists.
   *
   * <p><b>Step 4.</b> The commit happens only while the row of each read object is still at that
   * object's version. That row's values stay unchanged; its version may be incremented. Step 3
   * applies to these rows too.
   *
   * @throws LostUpdateException if the row of a dirty, removed or read object has been changed or
   *     deleted
   */
  @Override
  public void write(Changes changes) throws SQLException, LostUpdateException {
    transactions.run(
        connection -> {
          lockRows(connection, changes);
          writeRows(connection, changes);
        });
    // Increment only after the commit, because a rollback restores rows but not objects.
    for (DomainObject object : changes.dirtyObjects()) {
      object.setVersion(object.getVersion() + 1);
    }
  }

  private static void lockRows(Connection connection, Changes changes)
      throws SQLException, LostUpdateException {
    List<DomainObject> existingObjects =
        Stream.of(changes.dirtyObjects(), changes.removedObjects(), changes.readObjects())
            .flatMap(List::stream)
            .sorted(LOCK_ORDER)
            .toList();
    for (DomainObject object : existingObjects) {
      Mappers.lock(connection, object);
    }
  }

  private static void writeRows(Connection connection, Changes changes)
      throws SQLException, LostUpdateException {
    for (Address address : filterByType(Address.class, changes.removedObjects())) {
      Mappers.delete(connection, address);
    }
    for (Person person : filterByType(Person.class, changes.newObjects())) {
      Mappers.insert(connection, person);
    }
    for (DomainObject object : changes.dirtyObjects()) {
      Mappers.update(connection, object);
    }
    for (Address address : filterByType(Address.class, changes.newObjects())) {
      Mappers.insert(connection, address);
    }
    for (Person person : filterByType(Person.class, changes.removedObjects())) {
      Mappers.delete(connection, person);
    }
  }

  private static <T> List<T> filterByType(Class<T> type, List<DomainObject> objects) {
    return objects.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
