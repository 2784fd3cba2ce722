package course.pessimistic.versions;

import course.pessimistic.sql.Transactions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/** The states of the parcel register. Each call is a transaction, and takes no lock. */
public final class StateTree {
  private final DataSource database;

  public StateTree(DataSource database) {
    this.database = database;
  }

  public List<State> all() throws SQLException {
    return Transactions.call(
        database, connection -> List.copyOf(new StateRows(connection).findAll().values()));
  }

  /**
   * Returns the owner's name by parcel id, in state {@code stateId}.
   *
   * @throws MissingStateException if the state does not exist
   */
  public Map<Long, String> owners(long stateId) throws SQLException {
    return Transactions.call(
        database,
        connection -> StateRows.mergeChanges(new StateRows(connection).findLineage(stateId)));
  }

  /** Returns the ids of the unnamed states, which no version references, newest first. */
  public List<Long> unnamed() throws SQLException {
    return Transactions.call(
        database, connection -> new StateRows(connection).findUnreferencedIds());
  }

  /**
   * Deletes the state if it is unnamed and has no child.
   *
   * @return whether the state was deleted
   */
  public boolean delete(long stateId) throws SQLException {
    return Transactions.call(
        database,
        connection -> {
          StateRows rows = StateRows.lockForUpdate(connection);
          if (!rows.findUnreferencedIds().contains(stateId)
              || !rows.findChildren(stateId).isEmpty()) {
            return false;
          }
          rows.delete(stateId);
          return true;
        });
  }

  /**
   * Merges the state into its child if it is unnamed and has exactly one child. The state is then
   * deleted, and the child has the same owners as before.
   *
   * @return whether the state was merged
   */
  public boolean trim(long stateId) throws SQLException {
    return Transactions.call(
        database,
        connection -> {
          StateRows rows = StateRows.lockForUpdate(connection);
          List<State> children = rows.findChildren(stateId);
          if (!rows.findUnreferencedIds().contains(stateId) || children.size() != 1) {
            return false;
          }
          State state = rows.findLineage(stateId).getLast();
          State child = children.getFirst();
          rows.delete(stateId);
          rows.delete(child.id());
          rows.insert(
              new State(
                  child.id(), state.parentId(), StateRows.mergeChanges(List.of(state, child))));
          return true;
        });
  }

  /** Returns whether readers must lock the states that they read. The default is false. */
  public boolean autoLocking() throws SQLException {
    return new QueryRunner(database)
        .query("SELECT auto_locking FROM state_tree", rows -> rows.next() && rows.getBoolean(1));
  }

  public void setAutoLocking(boolean on) throws SQLException {
    new QueryRunner(database).update("UPDATE state_tree SET auto_locking = ?", on);
  }
}
