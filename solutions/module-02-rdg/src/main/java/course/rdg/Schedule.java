package course.rdg;

/**
 * You are the scheduler. Alice and Bob both edit Ada Lovelace: Alice changes the last name, and Bob
 * the phone number. Each makes two requests, and each request is a SERIALIZABLE transaction. So
 * each user runs five statements:
 *
 * <pre>
 * Open the form   1  SELECT the row, to fill in the form
 *                 2  COMMIT
 * Save the form   3  SELECT the row, to see that it still exists
 *                 4  UPDATE the row with every field of the form
 *                 5  COMMIT, or ROLLBACK if the database rejected the UPDATE
 * </pre>
 *
 * <p>A schedule has five letters A and five letters B, and may contain spaces anywhere. An A runs
 * Alice's next statement, and a B runs Bob's. If that user is waiting for a lock, the letter is
 * skipped and the statement runs at the end.
 */
public final class Schedule {
  private Schedule() {}

  /**
   * Exercise step 1: returns a schedule in which the database detects a conflict and rejects one of
   * the saves.
   */
  public static String thatTheDatabaseRefuses() {
    // Both saves have read the row before either writes it.
    return "AA BB A B AA BB";
  }

  /**
   * Exercise step 2: returns a schedule in which both saves succeed but Alice's change is lost. The
   * database must have no conflict to detect: no transaction may begin while another is active.
   */
  public static String thatLosesAnUpdate() {
    // Bob's form is filled in before Alice saves, and his save is a separate transaction.
    return "AA BB AAA BBB";
  }
}
