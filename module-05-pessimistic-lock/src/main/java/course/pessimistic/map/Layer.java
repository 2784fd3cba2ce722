package course.pessimistic.map;

/** The properties of a layer of the map, which is also a table under the same id. */
public record Layer(long id, String name, String ownerName, Unit unit, Topology topology) {

  /**
   * Whether every building was within a parcel at the last validation. An edit resets it to {@code
   * UNCHECKED}.
   */
  public enum Topology {
    UNCHECKED,
    VALID,
    INVALID
  }
}
