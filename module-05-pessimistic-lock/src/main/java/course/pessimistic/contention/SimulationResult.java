package course.pessimistic.contention;

/**
 * The result of one {@link ContentionSimulation}. The minutes are totals over all users.
 *
 * @param savedEditCount the number of edits that were accepted
 * @param lostEditCount the number of accepted edits that are missing from the database afterwards
 * @param minutesSaved the time spent typing edits that were accepted
 * @param minutesWasted the time spent typing edits that were rejected
 * @param minutesLockedOut the time during which a lock was denied
 */
public record SimulationResult(
    int userCount,
    int savedEditCount,
    int lostEditCount,
    int minutesSaved,
    int minutesWasted,
    int minutesLockedOut) {
  /** Converts a total of {@code minutes} to an average for one user and one hour. */
  public double toMinutesPerHour(int minutes) {
    return 60.0 * minutes / (minutesSaved + minutesWasted + minutesLockedOut);
  }
}
