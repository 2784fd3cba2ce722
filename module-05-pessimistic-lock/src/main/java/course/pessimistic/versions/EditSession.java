package course.pessimistic.versions;

import java.util.Optional;

/**
 * The session in which a process edits a version.
 *
 * @param unsavedStateId the state of its latest unsaved edit, which no version references
 */
public record EditSession(Version version, Optional<Long> unsavedStateId, boolean reconciled) {

  /** Returns the id of the state that the editor sees. */
  public long stateId() {
    return unsavedStateId.orElse(version.stateId());
  }
}
