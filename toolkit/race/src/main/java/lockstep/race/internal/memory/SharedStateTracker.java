package lockstep.race.internal.memory;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.dependency.DependencyRule;
import lockstep.race.internal.dependency.ResourceAccess;
import lockstep.race.internal.model.SearchKnowledge;
import org.jspecify.annotations.Nullable;

/**
 * Records the Java accesses of one execution and finds conflicts: two actors, one location, at
 * least one write, and no lock that both hold. The sites of a conflict become scheduling points.
 */
public final class SharedStateTracker {
  /** More objects than this are not tracked, because the tracker keeps each of them alive. */
  public static final int MAX_OBJECTS = 200_000;

  /** The accesses of one actor at one site to one location. */
  public static final class AccessRecord {
    private final int actorIndex;
    private final AccessSite site;
    private final List<Object> heldLocks;
    private final ResourceAccess resource;
    private final ObjectHistory history;
    private boolean hasConflict;

    private AccessRecord(
        int actorIndex,
        AccessSite site,
        List<Object> heldLocks,
        ResourceAccess resource,
        ObjectHistory history) {
      this.actorIndex = actorIndex;
      this.site = site;
      this.heldLocks = heldLocks;
      this.resource = resource;
      this.history = history;
    }

    public ResourceAccess getResource() {
      return resource;
    }

    public boolean hasConflict() {
      return hasConflict;
    }

    /** Returns whether more than one actor has accessed the object. */
    public boolean isShared() {
      return Integer.bitCount(history.actorMask) > 1;
    }
  }

  private static final class ObjectHistory {
    final int objectId;
    // Array elements are keyed by index, and all other accesses by null.
    final Map<@Nullable Integer, List<AccessRecord>> recordsByIndex = new HashMap<>(2);
    int actorMask;

    ObjectHistory(int objectId) {
      this.objectId = objectId;
    }
  }

  private final SearchKnowledge knowledge;
  private final IdentityHashMap<Object, ObjectHistory> histories = new IdentityHashMap<>();
  private int locationCount;

  public SharedStateTracker(SearchKnowledge knowledge) {
    this.knowledge = knowledge;
  }

  /** Returns the id that the next new object gets. Ids increase in the order of first access. */
  public synchronized int getNextObjectId() {
    return histories.size() + 1;
  }

  public synchronized boolean isFull() {
    return locationCount > MAX_OBJECTS;
  }

  /** {@code heldLocks} must not change after this call. */
  @SuppressWarnings("ReferenceEquality")
  public synchronized AccessRecord recordAccess(
      int actorIndex, AccessSite site, MemoryAccess access, List<Object> heldLocks) {
    int nextObjectId = getNextObjectId();
    ObjectHistory history =
        histories.computeIfAbsent(access.target(), unused -> new ObjectHistory(nextObjectId));
    List<AccessRecord> records = history.recordsByIndex.get(access.index());
    if (records == null) {
      locationCount++;
      records = new ArrayList<>(2);
      history.recordsByIndex.put(access.index(), records);
    }
    for (AccessRecord known : records) {
      if (known.site == site
          && known.actorIndex == actorIndex
          && known.resource.isWrite() == access.isWrite()
          && Objects.equals(known.resource.name(), access.name())
          && haveSameLocks(known.heldLocks, heldLocks)) {
        return known;
      }
    }
    ResourceAccess resource =
        new ResourceAccess(
            DependencyRule.JAVA_STATE,
            ResourceAccess.ResourceType.JAVA_OBJECT,
            access.name(),
            history.objectId,
            access.index(),
            access.isWrite());
    AccessRecord added = new AccessRecord(actorIndex, site, heldLocks, resource, history);
    history.actorMask |= 1 << actorIndex;
    if (added.isShared()) {
      if (access.index() == null) {
        history.recordsByIndex.values().forEach(others -> findConflicts(added, others));
      } else {
        findConflicts(added, records);
        findConflicts(added, history.recordsByIndex.getOrDefault(null, List.of()));
      }
    }
    records.add(added);
    return added;
  }

  private void findConflicts(AccessRecord added, List<AccessRecord> others) {
    for (AccessRecord other : others) {
      if (other.actorIndex != added.actorIndex
          && other.resource.conflictsWith(
              added.resource, /* comparesObjectIds= */ true, /* comparesKeys= */ true)
          && added.heldLocks.stream().noneMatch(lock -> containsLock(other.heldLocks, lock))) {
        other.hasConflict = true;
        added.hasConflict = true;
        knowledge.addRacySite(other.site);
        knowledge.addRacySite(added.site);
      }
    }
  }

  private static boolean haveSameLocks(List<Object> first, List<Object> second) {
    return first.size() == second.size()
        && (first.isEmpty() || first.stream().allMatch(lock -> containsLock(second, lock)));
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean containsLock(List<Object> locks, Object lock) {
    return locks.stream().anyMatch(held -> held == lock);
  }
}
