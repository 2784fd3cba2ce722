package course.pessimistic.versions;

import java.util.List;

/**
 * Thrown when a merge would overwrite a change that the editor has not seen. Nothing has changed.
 * The call can be repeated after {@link Versions#resolveConflict}.
 */
public final class EditConflictException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String versionName;
  private final transient List<EditConflict> conflicts;

  EditConflictException(String versionName, List<EditConflict> conflicts) {
    super("Not saved: these lots were also changed in " + versionName + ". Choose each owner.");
    this.versionName = versionName;
    this.conflicts = List.copyOf(conflicts);
  }

  /** Returns the name of the version that has the other owners. */
  public String getVersionName() {
    return versionName;
  }

  public List<EditConflict> getConflicts() {
    return conflicts;
  }
}
