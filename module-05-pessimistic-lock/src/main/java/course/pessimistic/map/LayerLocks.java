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
  /** What is done while several layers are locked. */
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
   * <b>Step 1.</b> Locks an area of a layer, in addition to any that the process holds. Areas
   * overlap if they have some ground in common: an edge or a corner is not enough.
   *
   * @throws LockedException if another process has locked this whole layer or an overlapping area
   *     of it, unless both locks are shared
   */
  public void lockArea(long processId, long layerId, Area area, Mode mode)
      throws SQLException, LockedException {
    // TODO 5.4
    locks.acquire(
        new Lock(processId, LockKind.LAYER, layerId, mode, Optional.of(area)),
        held -> held.area().isPresent() && overlap(area, held.area().get()));
  }

  /**
   * <b>Step 2.</b> Runs the work while the process holds every one of the layers whole and
   * exclusively. If it cannot have them all, the work does not run.
   *
   * <p>Whether the work ends, throws or never starts, the process is left with exactly the locks
   * that it had before, each in the mode that it had. Two processes that ask at the same moment may
   * both be refused.
   *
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

  private static boolean overlap(Area a, Area b) {
    return a.contains(b) || b.contains(a);
  }
}
