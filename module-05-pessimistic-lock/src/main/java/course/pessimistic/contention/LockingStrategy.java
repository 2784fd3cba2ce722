package course.pessimistic.contention;

import course.pessimistic.locks.LockedException;
import course.pessimistic.people.FormLocks;
import course.pessimistic.people.LockLostException;
import course.pessimistic.people.LockingPersonMapper;
import course.pessimistic.people.Person;
import course.pessimistic.people.PersonMapper;
import course.pessimistic.sql.Transactions;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/**
 * A way to protect concurrent edits. A person's last name is a counter, and each edit increments
 * it.
 */
@FunctionalInterface
interface LockingStrategy {
  /** An edit form that a user has opened and not saved yet. */
  @FunctionalInterface
  interface OpenForm {
    /** Saves the edit, and returns whether it was accepted. */
    boolean save() throws SQLException;
  }

  OpenForm openForm(long personId, long processId) throws SQLException, LockedException;

  /**
   * Optimistic locking, as in module 03. The counter never repeats, so it serves as the version.
   */
  static LockingStrategy createOptimistic(DataSource database) {
    return (personId, processId) -> {
      Person loaded =
          Transactions.call(database, connection -> PersonMapper.find(connection, personId))
              .orElseThrow();
      return () -> {
        int rowCount =
            new QueryRunner(database)
                .update(
                    "UPDATE person SET last_name = ? WHERE id = ? AND last_name = ?",
                    applyEdit(loaded).lastName(),
                    personId,
                    loaded.lastName());
        return rowCount == 1;
      };
    };
  }

  /** Pessimistic locking, with your code from exercises 5.1 and 5.8. */
  static LockingStrategy createPessimistic(DataSource database, FormLocks locks) {
    return (personId, processId) -> {
      LockingPersonMapper mapper = new LockingPersonMapper(database, locks, processId);
      Person loaded = mapper.find(personId).orElseThrow();
      return () -> {
        try {
          mapper.update(applyEdit(loaded));
        } catch (LockLostException e) {
          return false;
        }
        locks.release(personId, processId);
        return true;
      };
    };
  }

  static Person applyEdit(Person person) {
    return new Person(
        person.id(), person.firstName(), String.valueOf(Integer.parseInt(person.lastName()) + 1));
  }
}
