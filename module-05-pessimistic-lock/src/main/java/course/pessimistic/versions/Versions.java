package course.pessimistic.versions;

import course.pessimistic.sql.Rows;
import course.pessimistic.sql.Transactions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/**
 * The data operations of an edit session. Each call is a transaction, and takes no lock. An invalid
 * call, such as a post without a reconcile, throws an {@link EditSessionException}. A save or a
 * reconcile that would overwrite another editor's change throws an {@link EditConflictException}.
 * Neither changes anything.
 */
public final class Versions {
  private static final QueryRunner SQL = new QueryRunner();

  private final DataSource database;
  private final Optional<String> expectedOwner;

  public Versions(DataSource database) {
    this(database, Optional.empty());
  }

  private Versions(DataSource database, Optional<String> expectedOwner) {
    this.database = database;
    this.expectedOwner = expectedOwner;
  }

  /**
   * Returns a copy whose {@link #addState} replaces only {@code ownerName}, the owner that the user
   * was shown. A session without unsaved edits follows its version, which other editors can change.
   */
  public Versions withExpectedOwner(String ownerName) {
    return new Versions(database, Optional.of(ownerName));
  }

  public List<Version> all() throws SQLException {
    return new QueryRunner(database)
        .query("SELECT * FROM versions ORDER BY id", Rows.all(Versions::readVersion));
  }

  /** Returns the process's session, or empty if it is not editing. */
  public Optional<EditSession> findSession(long processId) throws SQLException {
    return Transactions.call(database, connection -> findSession(connection, processId));
  }

  /** Returns the id of the version that the process is editing. Call it before the session ends. */
  public long versionEditedBy(long processId) throws SQLException {
    return Transactions.call(
        database, connection -> getSession(connection, processId).version().id());
  }

  /** Starts the process's session. */
  public void begin(long processId, long versionId) throws SQLException {
    new QueryRunner(database)
        .update("UPDATE processes SET version_id = ? WHERE id = ?", versionId, processId);
  }

  /** Allocates an id that no state has or ever had. */
  public long newStateId() throws SQLException {
    return Transactions.call(database, connection -> new StateRows(connection).allocateId());
  }

  /**
   * Stores an unsaved edit as a new state with {@code stateId}. The state is then visible to every
   * process.
   */
  public void addState(long processId, long stateId, long parcelId, String ownerName)
      throws SQLException {
    Transactions.run(
        database,
        connection -> {
          StateRows rows = StateRows.lockForUpdate(connection);
          long parentId = getSession(connection, processId).stateId();
          String currentOwner = StateRows.mergeChanges(rows.findLineage(parentId)).get(parcelId);
          if (expectedOwner.isPresent()
              && !expectedOwner.get().equals(currentOwner)
              && !ownerName.equals(currentOwner)) {
            throw new EditSessionException(
                "Not saved: Lot %s was changed to %s after your page was loaded."
                    .formatted(parcelId, currentOwner));
          }
          rows.insert(new State(stateId, Optional.of(parentId), Map.of(parcelId, ownerName)));
          SQL.update(
              connection, "UPDATE processes SET state_id = ? WHERE id = ?", stateId, processId);
        });
  }

  /** Records the owner that the session's next save or reconcile stores for {@code conflict}. */
  public void resolveConflict(long processId, EditConflict conflict, String chosenOwner)
      throws SQLException {
    Transactions.run(
        database,
        connection -> {
          StateRows.lockForUpdate(connection);
          getSession(connection, processId);
          ResolutionRows.replace(connection, processId, conflict, chosenOwner);
        });
  }

  /**
   * Saves the session's edits, then rebases the version on its parent. Other sessions on the
   * version are left on an obsolete branch.
   */
  public void reconcile(long processId) throws SQLException {
    Transactions.run(
        database,
        connection -> {
          StateRows rows = StateRows.lockForUpdate(connection);
          EditSession session = getSession(connection, processId);
          long savedStateId = saveSession(connection, rows, processId, session);
          setVersionState(
              connection,
              session.version(),
              rows.rebaseChanges(
                  savedStateId,
                  getParent(connection, session.version()),
                  ResolutionRows.findAll(connection, processId)));
          ResolutionRows.deleteAll(connection, processId);
          SQL.update(
              connection,
              "UPDATE processes SET state_id = NULL, reconciled = TRUE WHERE id = ?",
              processId);
        });
  }

  /**
   * Saves the session's edits, publishes all changes of the reconciled version to its parent, and
   * ends the session.
   */
  public void post(long processId) throws SQLException {
    Transactions.run(
        database,
        connection -> {
          StateRows rows = StateRows.lockForUpdate(connection);
          EditSession session = getSession(connection, processId);
          Version parent = getParent(connection, session.version());
          long savedStateId = saveSession(connection, rows, processId, session);
          if (!session.reconciled()
              || rows.findLineage(savedStateId).stream()
                  .noneMatch(state -> state.id() == parent.stateId())) {
            throw new EditSessionException(
                "Reconcile with the latest " + parent.name() + " first.");
          }
          setVersionState(connection, parent, savedStateId);
          clearSession(connection, processId);
        });
  }

  /** Saves the session's edits to its version, and ends the session. */
  public void finish(long processId) throws SQLException {
    Transactions.run(
        database,
        connection -> {
          StateRows rows = StateRows.lockForUpdate(connection);
          saveSession(connection, rows, processId, getSession(connection, processId));
          clearSession(connection, processId);
        });
  }

  private static long saveSession(
      Connection connection, StateRows rows, long processId, EditSession session)
      throws SQLException {
    long savedStateId =
        rows.rebaseChanges(
            session.stateId(), session.version(), ResolutionRows.findAll(connection, processId));
    setVersionState(connection, session.version(), savedStateId);
    return savedStateId;
  }

  private static void setVersionState(Connection connection, Version version, long stateId)
      throws SQLException {
    SQL.update(connection, "UPDATE versions SET state_id = ? WHERE id = ?", stateId, version.id());
  }

  private static void clearSession(Connection connection, long processId) throws SQLException {
    ResolutionRows.deleteAll(connection, processId);
    SQL.update(
        connection,
        "UPDATE processes SET version_id = NULL, state_id = NULL, reconciled = FALSE WHERE id = ?",
        processId);
  }

  private static Version getParent(Connection connection, Version version) throws SQLException {
    return SQL.query(
            connection,
            "SELECT parent.* FROM versions child JOIN versions parent ON parent.id ="
                + " child.parent_id WHERE child.id = ?",
            Rows.first(Versions::readVersion),
            version.id())
        .orElseThrow(() -> new EditSessionException(version.name() + " has no parent version."));
  }

  private static EditSession getSession(Connection connection, long processId) throws SQLException {
    return findSession(connection, processId)
        .orElseThrow(() -> new EditSessionException("You are not editing a version."));
  }

  private static Optional<EditSession> findSession(Connection connection, long processId)
      throws SQLException {
    return SQL.query(
        connection,
        """
        SELECT v.*, p.state_id AS unsaved_state_id, p.reconciled
        FROM processes p JOIN versions v ON v.id = p.version_id
        WHERE p.id = ?
        """,
        Rows.first(
            row ->
                new EditSession(
                    readVersion(row),
                    Rows.optionalId(row, "unsaved_state_id"),
                    row.getBoolean("reconciled"))),
        processId);
  }

  private static Version readVersion(ResultSet row) throws SQLException {
    return new Version(
        row.getLong("id"),
        row.getString("name"),
        Rows.optionalId(row, "parent_id"),
        row.getLong("state_id"));
  }
}
