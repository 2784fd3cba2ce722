package course.unitofwork;

import java.sql.SQLException;

/**
 * Writes the changes of a unit of work to the database, with the statements in {@link Mappers}. The
 * application shares one instance among all requests, which run concurrently.
 */
public final class DatabaseWriter implements ChangeWriter {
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
    // TODO 4.5
    for (DomainObject object : changes.newObjects()) {
      transactions.run(connection -> Mappers.insert(connection, object));
    }
    for (DomainObject object : changes.dirtyObjects()) {
      transactions.run(connection -> Mappers.update(connection, object));
      object.setVersion(object.getVersion() + 1);
    }
    for (DomainObject object : changes.removedObjects()) {
      transactions.run(connection -> Mappers.delete(connection, object));
    }
  }
}
