package course.pessimistic.map;

/** The unit of a table's {@code height} column. */
public enum Unit {
  METRES(1),
  CENTIMETRES(100);

  private final int perMetre;

  Unit(int perMetre) {
    this.perMetre = perMetre;
  }

  public int perMetre() {
    return perMetre;
  }
}
