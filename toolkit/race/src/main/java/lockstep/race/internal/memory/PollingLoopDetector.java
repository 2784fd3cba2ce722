package lockstep.race.internal.memory;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import lockstep.race.internal.classloading.ClassLoaderPool;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes a loop iteration of one actor that changed nothing: the same variables before and
 * after, no write to an older object, and no changed row. Any schedule with such an iteration has
 * the same outcome as a schedule without it, so the search need not explore further iterations.
 */
public final class PollingLoopDetector {
  /** What the latest iteration did. */
  public enum IterationType {
    PROGRESS,
    POLLING,
    /** Polling without a statement or a lock, at which other actors could run. */
    BUSY_WAITING
  }

  private record LoopId(String methodId, int loopIndex) {}

  private final class LoopState {
    final @Nullable Object[] variables;
    final int firstNewObjectId;
    final long pathHashAtStart = pathHash;
    final long effectCountAtStart = effectCount;
    final int pauseCountAtStart = pauseCount;
    @Nullable Long previousPathHash;
    boolean hasWrittenOlderObject;

    LoopState(@Nullable Object[] variables, int firstNewObjectId) {
      this.variables = variables;
      this.firstNewObjectId = firstNewObjectId;
    }
  }

  private final Map<LoopId, LoopState> loops = new HashMap<>();
  private long pathHash;
  private long effectCount;
  private int pauseCount;

  public void onMethodEntry(String methodId) {
    loops.keySet().removeIf(loop -> loop.methodId.equals(methodId));
  }

  /** Adds a site to the path of the current iteration. */
  public void onSite(String encodedSite) {
    pathHash += encodedSite.hashCode();
  }

  public void onStatementOrLock() {
    pauseCount++;
  }

  public void onWrite(int objectId) {
    for (LoopState loop : loops.values()) {
      loop.hasWrittenOlderObject |= objectId < loop.firstNewObjectId;
    }
  }

  /** Counts changes that other actors can observe. A rollback passes a negative count. */
  public void addEffects(int count) {
    effectCount += count;
  }

  public IterationType onLoopHeader(
      String methodId, int loopIndex, @Nullable Object[] variables, int nextObjectId) {
    LoopState next = new LoopState(variables, nextObjectId);
    LoopState finished = loops.put(new LoopId(methodId, loopIndex), next);
    if (finished == null || !haveSameValues(finished.variables, variables)) {
      return IterationType.PROGRESS;
    }
    next.previousPathHash = pathHash - finished.pathHashAtStart;
    // An object looks new in the first iteration that accesses it, so two must take the same path.
    if (!next.previousPathHash.equals(finished.previousPathHash)
        || finished.hasWrittenOlderObject
        || finished.effectCountAtStart != effectCount) {
      return IterationType.PROGRESS;
    }
    return finished.pauseCountAtStart == pauseCount
        ? IterationType.BUSY_WAITING
        : IterationType.POLLING;
  }

  private static boolean haveSameValues(@Nullable Object[] first, @Nullable Object[] second) {
    return IntStream.range(0, first.length)
        .allMatch(index -> isSameValue(first[index], second[index]));
  }

  // The code under test could define equals in any way, so it is called only on JDK values.
  @SuppressWarnings("ReferenceEquality")
  private static boolean isSameValue(@Nullable Object first, @Nullable Object second) {
    if (first == second) {
      return true;
    }
    if (first == null || second == null || first.getClass() != second.getClass()) {
      return false;
    }
    if (first instanceof Optional<?> optional) {
      return isSameValue(optional.orElse(null), ((Optional<?>) second).orElse(null));
    }
    if (first instanceof Record && ClassLoaderPool.isApplicationCode(first.getClass())) {
      return haveSameValues(readFields(first), readFields(second));
    }
    return first.getClass().getClassLoader() == null
        && LibraryModel.getCategory(first) == LibraryModel.ObjectCategory.STATELESS
        && first.equals(second);
  }

  private static @Nullable Object[] readFields(Object record) {
    List<@Nullable Object> values = new ArrayList<>();
    try {
      for (Field field : record.getClass().getDeclaredFields()) {
        field.setAccessible(true);
        values.add(field.get(record));
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read the fields of " + record.getClass().getName(), e);
    }
    return values.toArray();
  }
}
