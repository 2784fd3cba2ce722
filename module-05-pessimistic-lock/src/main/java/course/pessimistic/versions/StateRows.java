package course.pessimistic.versions;

import course.pessimistic.sql.Rows;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/** The state tree's SQL, within one transaction of {@link StateTree} or {@link Versions}. */
final class StateRows {
  private static final QueryRunner SQL = new QueryRunner();

  private final Connection connection;

  StateRows(Connection connection) {
    this.connection = connection;
  }

  /** Locks the tree, so that other changes to it block until this transaction ends. */
  static StateRows lockForUpdate(Connection connection) throws SQLException {
    SQL.query(connection, "SELECT last_state_id FROM state_tree FOR UPDATE", ResultSet::next);
    return new StateRows(connection);
  }

  long allocateId() throws SQLException {
    SQL.update(connection, "UPDATE state_tree SET last_state_id = last_state_id + 1");
    return SQL.query(connection, "SELECT last_state_id FROM state_tree", new ScalarHandler<Long>());
  }

  /** Returns every state by its id. One statement reads them all, so they are consistent. */
  Map<Long, State> findAll() throws SQLException {
    return SQL.query(
        connection,
        "SELECT * FROM states LEFT JOIN state_changes ON state_id = id",
        StateRows::readStates);
  }

  /** Returns the state and its ancestors, oldest first. */
  List<State> findLineage(long stateId) throws SQLException {
    Map<Long, State> states = findAll();
    if (!states.containsKey(stateId)) {
      throw new MissingStateException(stateId);
    }
    return Stream.iterate(
            states.get(stateId),
            Objects::nonNull,
            state -> state.parentId().map(states::get).orElse(null))
        .toList()
        .reversed();
  }

  /** Merges the changes of {@code states}. A later state overrides an earlier one. */
  static Map<Long, String> mergeChanges(List<State> states) {
    Map<Long, String> owners = new TreeMap<>();
    states.forEach(state -> owners.putAll(state.changes()));
    return owners;
  }

  /**
   * Applies to the state of {@code target} the changes that only state {@code from} has, and
   * returns the id of the resulting state.
   *
   * @param resolutions the chosen owner for each conflict that the editor has resolved
   * @throws EditConflictException if both sides gave a parcel different owners, and there is no
   *     resolution
   */
  long rebaseChanges(long from, Version target, Map<EditConflict, String> resolutions)
      throws SQLException {
    List<State> ownLineage = findLineage(from);
    List<State> otherLineage = findLineage(target.stateId());
    Map<Long, String> base =
        mergeChanges(ownLineage.stream().filter(otherLineage::contains).toList());
    Map<Long, String> other = mergeChanges(otherLineage);
    Map<Long, String> changes = mergeChanges(ownLineage);
    changes.entrySet().removeAll(base.entrySet());
    changes.entrySet().removeAll(other.entrySet());

    List<EditConflict> conflicts = new ArrayList<>();
    for (Map.Entry<Long, String> change : changes.entrySet()) {
      String otherOwner = other.get(change.getKey());
      if (otherOwner != null && !otherOwner.equals(base.get(change.getKey()))) {
        EditConflict conflict = new EditConflict(change.getKey(), change.getValue(), otherOwner);
        String chosenOwner = resolutions.get(conflict);
        if (chosenOwner == null) {
          conflicts.add(conflict);
        } else {
          change.setValue(chosenOwner);
        }
      }
    }
    if (!conflicts.isEmpty()) {
      throw new EditConflictException(target.name(), conflicts);
    }
    if (changes.isEmpty()) {
      return target.stateId();
    }
    long id = allocateId();
    insert(new State(id, Optional.of(target.stateId()), changes));
    return id;
  }

  void insert(State state) throws SQLException {
    SQL.update(
        connection,
        "INSERT INTO states (id, parent_id) VALUES (?, ?)",
        state.id(),
        state.parentId().orElse(null));
    for (Map.Entry<Long, String> change : state.changes().entrySet()) {
      SQL.update(
          connection,
          "INSERT INTO state_changes (state_id, parcel_id, owner_name) VALUES (?, ?, ?)",
          state.id(),
          change.getKey(),
          change.getValue());
    }
  }

  void delete(long stateId) throws SQLException {
    SQL.update(connection, "DELETE FROM state_changes WHERE state_id = ?", stateId);
    SQL.update(connection, "DELETE FROM states WHERE id = ?", stateId);
  }

  List<Long> findUnreferencedIds() throws SQLException {
    return SQL.query(
        connection,
        "SELECT id FROM states WHERE id NOT IN (SELECT state_id FROM versions) ORDER BY id DESC",
        Rows.all(row -> row.getLong("id")));
  }

  List<State> findChildren(long stateId) throws SQLException {
    return findAll().values().stream()
        .filter(state -> state.parentId().equals(Optional.of(stateId)))
        .toList();
  }

  private static Map<Long, State> readStates(ResultSet rows) throws SQLException {
    Map<Long, State> states = new TreeMap<>();
    while (rows.next()) {
      Optional<Long> parentId = Rows.optionalId(rows, "parent_id");
      State state =
          states.computeIfAbsent(
              rows.getLong("id"), id -> new State(id, parentId, new TreeMap<>()));
      if (rows.getString("owner_name") != null) {
        state.changes().put(rows.getLong("parcel_id"), rows.getString("owner_name"));
      }
    }
    return states;
  }
}
