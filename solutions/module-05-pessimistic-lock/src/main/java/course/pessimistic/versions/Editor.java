package course.pessimistic.versions;

import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import java.sql.SQLException;

/**
 * Puts locks around the editing that {@link Versions} does. A process edits one version at a time.
 *
 * <p><b>Step 1.</b> A version is locked as a {@link LockKind#OBJECT} under its id. Its editors
 * share that lock for the whole of their sessions. One who reconciles must be alone from before the
 * reconcile until their post or stop is stored, so that they publish only what they have seen.
 *
 * <p><b>Step 2.</b> An edit makes a state that no version names, which is just what compress
 * removes. The editor holds each such state exclusively, as a {@link LockKind#STATE}, from before
 * anyone can see it until their post or stop is stored. Shared state locks are a reader's, and
 * stay.
 *
 * <p>If {@code Versions} refuses to post or to stop, or fails, the session goes on with all its
 * locks.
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
    locks.acquire(new Lock(processId, LockKind.OBJECT, versionId, SHARED));
    versions.begin(processId, versionId);
  }

  /** Gives a parcel a new owner, in a new state whose id it returns. */
  public long edit(long processId, long parcelId, String ownerName)
      throws SQLException, LockedException {
    long stateId = versions.newStateId();
    locks.acquire(new Lock(processId, LockKind.STATE, stateId, EXCLUSIVE));
    versions.addState(processId, stateId, parcelId, ownerName);
    return stateId;
  }

  /**
   * Brings the parent version's changes into the session's version.
   *
   * @throws LockedException if another process is editing the version; the session goes on as it
   *     was
   */
  public void reconcile(long processId) throws SQLException, LockedException {
    long versionId = versions.versionEditedBy(processId);
    locks.acquire(new Lock(processId, LockKind.OBJECT, versionId, EXCLUSIVE));
    versions.reconcile(processId);
  }

  /** Publishes the reconciled version to its parent, and ends the session and its locks. */
  public void post(long processId) throws SQLException {
    long versionId = versions.versionEditedBy(processId);
    versions.post(processId);
    releaseSession(processId, versionId);
  }

  /** Saves the edits to the version, and ends the session and its locks. */
  public void stopEditing(long processId) throws SQLException {
    long versionId = versions.versionEditedBy(processId);
    versions.finish(processId);
    releaseSession(processId, versionId);
  }

  private void releaseSession(long processId, long versionId) throws SQLException {
    for (Lock state : locks.heldBy(processId, LockKind.STATE)) {
      if (state.mode() == EXCLUSIVE) {
        locks.release(state);
      }
    }
    locks.release(new Lock(processId, LockKind.OBJECT, versionId, SHARED));
  }
}
