package course.pessimistic.versions;

import static course.pessimistic.locks.Mode.EXCLUSIVE;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import java.sql.SQLException;

/**
 * Adds locking to the edit operations of {@link Versions}. A process edits one version at a time,
 * and any server may serve its next request. The lesson has a diagram of a session.
 *
 * <p><b>Step 1.</b> A version is locked as a {@link LockKind#OBJECT} under its id. Its editors
 * share that lock for their whole sessions. An editor who reconciles must be the only holder from
 * before the reconcile until their post or stop is stored, so that they publish only what they have
 * seen.
 *
 * <p><b>Step 2.</b> An edit creates a state that no version references, and compress removes such
 * states. The editor locks each such state exclusively, as a {@link LockKind#STATE}, from before it
 * is visible to any process until their post or stop is stored. Shared state locks belong to a
 * reader, and are not released.
 *
 * <p>If {@code Versions} rejects a call, or fails, the session continues with all its locks. The
 * exception is propagated.
 */
public final class Editor {
  private final Locks locks;
  private final Versions versions;

  public Editor(Locks locks, Versions versions) {
    this.locks = locks;
    this.versions = versions;
  }

  /**
   * Starts a session on an existing version.
   *
   * @throws LockedException if another process has reconciled it; no session starts then
   */
  public void startEditing(long processId, long versionId) throws SQLException, LockedException {
    // TODO 5.5
    versions.begin(processId, versionId);
  }

  /** Gives a parcel a new owner in a new state, and returns that state's id. */
  public long edit(long processId, long parcelId, String ownerName)
      throws SQLException, LockedException {
    // TODO 5.5
    long stateId = versions.newStateId();
    versions.addState(processId, stateId, parcelId, ownerName);
    return stateId;
  }

  /**
   * Merges the parent version's changes into the session's version.
   *
   * @throws LockedException if another process is editing the version; the session continues
   *     unchanged
   */
  public void reconcile(long processId) throws SQLException, LockedException {
    // TODO 5.5
    Lock version =
        new Lock(processId, LockKind.OBJECT, versions.versionEditedBy(processId), EXCLUSIVE);
    locks.acquire(version);
    versions.reconcile(processId);
    locks.release(version);
  }

  /** Publishes the reconciled version to its parent, and ends the session and its locks. */
  public void post(long processId) throws SQLException {
    // TODO 5.5
    versions.post(processId);
  }

  /** Saves the edits to the version, and ends the session and its locks. */
  public void stopEditing(long processId) throws SQLException {
    // TODO 5.5
    versions.finish(processId);
  }
}
