package course.pessimistic.map;

import course.pessimistic.locks.Area;

/**
 * A parcel or a building.
 *
 * @param height in the unit of the feature's layer; for a parcel, the maximum allowed height
 */
public record Feature(long id, long layerId, String name, int height, Area shape) {}
