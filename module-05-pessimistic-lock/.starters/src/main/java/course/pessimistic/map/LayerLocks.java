package course.pessimistic.map;

import static course.pessimistic.locks.Mode.EXCLUSIVE;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.Mode;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Locks on whole layers and on areas of them, all of the kind {@link LockKind#LAYER}. */
public final class LayerLocks {
  /** The work that runs while several layers are locked. */
  @FunctionalInterface
  public interface Work {
    void run() throws SQLException;
  }

  private final Locks locks;

  public LayerLocks(Locks locks) {
    this.locks = locks;
  }

  /**
   * <b>Step 1.</b> Locks a whole layer, which covers every area of it.
   *
   * @throws LockedException if another process has any lock on this layer, unless both are shared
   */
  public void lockLayer(long processId, long layerId, Mode mode)
      throws SQLException, LockedException {
    locks.acquire(new Lock(processId, LockKind.LAYER, layerId, mode));
  }

  /**
   * <b>Step 1.</b> Locks an area of a layer, in addition to any that the process holds. Two areas
   * overlap if their interiors intersect: a common edge or corner is not an overlap.
   *
   * @throws LockedException if another process has locked this whole layer or an overlapping area
   *     of it, unless both locks are shared
   */
  public void lockArea(long processId, long layerId, Area area, Mode mode)
      throws SQLException, LockedException {
    // TODO 5.4
    locks.acquire(
        new Lock(processId, LockKind.LAYER, layerId, mode, Optional.of(area)),
        held -> held.area().isPresent() && areasOverlap(area, held.area().get()));
  }

  /**
   * <b>Step 2.</b> Runs {@code work} while the process holds an exclusive lock on the whole of each
   * layer in {@code layerIds}. If any of these locks is denied, the work does not run.
   *
   * <p>Whether the work returns, throws or never starts, the process afterwards holds exactly the
   * locks that it held before, each in its earlier mode, and it has not released any of them in
   * between. Two processes that call this method concurrently may both be denied.
   *
   * @param work leaves the locks of the process as it found them
   * @throws LockedException if another process has any lock on any of the layers
   */
  public void withAll(long processId, List<Long> layerIds, Work work)
      throws SQLException, LockedException {
    // TODO 5.4
    for (long layerId : layerIds) {
      lockLayer(processId, layerId, EXCLUSIVE);
    }
    work.run();
    for (long layerId : layerIds) {
      locks.release(new Lock(processId, LockKind.LAYER, layerId, EXCLUSIVE));
    }
  }

  private static boolean areasOverlap(Area a, Area b) {
    return a.contains(b) || b.contains(a);
  }
}
