package lockstep.race.internal.dependency;

import java.util.Collection;
import java.util.List;

/** All that one step accessed. Two steps whose footprints do not conflict can be swapped. */
public final class Footprint {
  private final List<ResourceAccess> accesses;
  private final boolean conflictsWithEverything;

  Footprint(Collection<ResourceAccess> accesses) {
    this.accesses = List.copyOf(accesses);
    conflictsWithEverything = accesses.contains(ResourceAccess.UNKNOWN);
  }

  /** Compares two steps of the same execution. */
  public boolean conflictsWith(Footprint other) {
    return conflictsWith(other, /* comparesObjectIds= */ true, /* comparesKeys= */ true);
  }

  /**
   * Compares steps of different executions, in which Java objects have different ids.
   *
   * @param comparesKeys false if primary keys can differ between the executions too
   */
  public boolean mayConflictWith(Footprint other, boolean comparesKeys) {
    return conflictsWith(other, /* comparesObjectIds= */ false, comparesKeys);
  }

  private boolean conflictsWith(Footprint other, boolean comparesObjectIds, boolean comparesKeys) {
    if (conflictsWithEverything || other.conflictsWithEverything) {
      return true;
    }
    for (int i = 0; i < accesses.size(); i++) {
      for (int j = 0; j < other.accesses.size(); j++) {
        if (accesses.get(i).conflictsWith(other.accesses.get(j), comparesObjectIds, comparesKeys)) {
          return true;
        }
      }
    }
    return false;
  }
}
