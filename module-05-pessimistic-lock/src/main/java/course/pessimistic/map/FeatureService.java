package course.pessimistic.map;

import static course.pessimistic.locks.Mode.EXCLUSIVE;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * The operations that rely on layer locks. Features have no versions: each edit is stored
 * immediately.
 */
public final class FeatureService {
  private final Locks locks;
  private final MapData data;

  public FeatureService(Locks locks, MapData data) {
    this.locks = locks;
    this.data = data;
  }

  /** Returns the features that lie entirely within one of the process's exclusive locks. */
  public List<Feature> findEditableFeatures(long processId) throws SQLException {
    List<Lock> held = locks.heldBy(processId, LockKind.LAYER);
    List<Feature> features = new ArrayList<>();
    for (Layer layer : data.layers()) {
      features.addAll(data.features(layer.id()));
    }
    features.removeIf(feature -> !isExclusivelyLocked(held, feature.layerId(), feature.shape()));
    return features;
  }

  /**
   * Renames a feature and moves it to ({@code x}, {@code y}).
   *
   * @throws FeatureEditException unless the process holds exclusive locks on the old and the new
   *     area
   */
  public void editFeature(long processId, long featureId, String name, int x, int y)
      throws SQLException {
    Feature feature = data.feature(featureId);
    Area moved = feature.shape().movedTo(x, y);
    List<Lock> held = locks.heldBy(processId, LockKind.LAYER);
    for (Area requiredArea : List.of(feature.shape(), moved)) {
      if (!isExclusivelyLocked(held, feature.layerId(), requiredArea)) {
        throw new FeatureEditException(
            "You have no exclusive lock on the area from " + requiredArea + ".");
      }
    }
    data.reshape(featureId, name, moved);
  }

  /**
   * Records whether every building is within a parcel. Both layers are locked, because an edit
   * between the read and the write would make the result incorrect.
   */
  public void validateTopology(long processId, long parcelsId, long buildingsId)
      throws SQLException, LockedException {
    new LayerLocks(locks)
        .withAll(
            processId,
            List.of(parcelsId, buildingsId),
            () -> {
              List<Feature> parcels = data.features(parcelsId);
              boolean valid =
                  data.features(buildingsId).stream()
                      .allMatch(building -> isWithinAnyParcel(building, parcels));
              data.setTopology(valid ? Layer.Topology.VALID : Layer.Topology.INVALID);
            });
  }

  private static boolean isExclusivelyLocked(List<Lock> held, long layerId, Area requiredArea) {
    return held.stream()
        .filter(lock -> lock.itemId() == layerId && lock.mode() == EXCLUSIVE)
        .anyMatch(lock -> lock.area().map(area -> area.contains(requiredArea)).orElse(true));
  }

  private static boolean isWithinAnyParcel(Feature building, List<Feature> parcels) {
    return parcels.stream().anyMatch(parcel -> parcel.shape().contains(building.shape()));
  }
}
