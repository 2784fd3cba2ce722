package lockstep.race.internal.model;

/**
 * The limits of a search.
 *
 * @param maxStatements applies to each schedule
 */
public record ExplorationLimits(int maxSchedules, int maxStatements) {
  public static final ExplorationLimits DEFAULT = new ExplorationLimits(50_000, 200);

  public ExplorationLimits {
    if (maxSchedules < 1 || maxStatements < 1) {
      throw new IllegalArgumentException(
          "The limits for schedules and statements must be at least 1, but were %d and %d."
              .formatted(maxSchedules, maxStatements));
    }
  }
}
