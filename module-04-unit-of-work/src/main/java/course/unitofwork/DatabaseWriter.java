package course.unitofwork;

import java.sql.SQLException;

/** Turns the changes of a unit of work into SQL, with the statements in {@link Mappers}. */
public final class DatabaseWriter implements ChangeWriter {
  private final Transactions transactions;

  public DatabaseWriter(Transactions transactions) {
    this.transactions = transactions;
  }

  /**
   * Inserts the new objects, updates the dirty ones and deletes the removed ones.
   *
   * <p><b>Step 1.</b> All of it is stored, or else none of it and this method throws. The lists
   * come in any order, yet no statement breaks a constraint of {@code schema.sql} on the way. A new
   * or dirty address may belong to a new person. A removed person's addresses are removed too, or
   * moved to someone else. A label changes hands only from a removed address to a new one.
   *
   * <p><b>Step 2.</b> Afterwards each new, dirty or read object has the version of its row. After a
   * failure every object has the version that it had before.
   *
   * <p><b>Step 3.</b> Two servers that update or delete the same rows at once do not deadlock. One
   * succeeds, and the other gets a {@link LostUpdateException}. Adding or moving an address can
   * lock its person too, but you may assume that this person is then in one of the lists.
   *
   * <p><b>Step 4.</b> The commit happens only while the row of each read object is still at that
   * object's version. Its values stay as they are; its version may rise. Step 3 holds for these
   * rows too.
   *
   * @throws LostUpdateException if the row of a dirty, removed or read object has changed or gone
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
