package course.pessimistic.people;

import course.pessimistic.locks.LockedException;
import course.pessimistic.sql.Transactions;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * An Implicit Lock: pages load a person for editing, and save one, only through this class. It
 * wraps {@link PersonMapper} for one process, so that no page can omit the lock.
 */
public final class LockingPersonMapper {
  private final DataSource database;
  private final FormLocks locks;
  private final long processId;

  public LockingPersonMapper(DataSource database, FormLocks locks, long processId) {
    this.database = database;
    this.locks = locks;
    this.processId = processId;
  }

  /**
   * <b>Step 1.</b> Returns the person, locked for this process, with every change that earlier
   * holders saved. For an unknown id it returns empty and keeps no lock.
   *
   * @throws LockedException if another process is editing the person
   */
  public Optional<Person> find(long id) throws SQLException, LockedException {
    // TODO 5.8
    Optional<Person> person =
        Transactions.call(database, connection -> PersonMapper.find(connection, id));
    if (person.isPresent()) {
      locks.acquire(id, processId);
    }
    return person;
  }

  /**
   * <b>Step 1.</b> Saves a person that this process found, and commits. The process keeps the lock.
   * No other process can take the lock over and load the person while the save is in progress.
   *
   * @throws LockLostException if the process does not hold the lock; nothing is saved then
   */
  public void update(Person person) throws SQLException, LockLostException {
    // TODO 5.8
    Transactions.run(database, connection -> PersonMapper.update(connection, person));
  }
}
