package course.rdg;

/**
 * You are the scheduler. Alice and Bob both edit Ada Lovelace: Alice changes the last name, and Bob
 * the phone number. Each makes two requests, and each request is a SERIALIZABLE transaction.
 *
 * <pre>
 * Open the form   turn 1   SELECT the row, to fill in the form
 *                 turn 2   COMMIT
 * Save the form   turn 3   SELECT the row, to see that it still exists
 *                 turn 4   UPDATE the row with every field of the form
 *                 turn 5   COMMIT, or ROLLBACK if the database refused the UPDATE
 * </pre>
 *
 * <p>A schedule has five letters A and five letters B, with spaces wherever you like. An A gives
 * Alice her next turn, and a B gives Bob his. A user who is waiting for a lock misses that turn,
 * and makes it up at the end.
 */
public final class Schedule {
  private Schedule() {}

  /** Step 1: a schedule in which the database notices a conflict, and refuses one of the saves. */
  public static String thatTheDatabaseRefuses() {
    // TODO 2.6, step 1
    return "AAAAA BBBBB";
  }

  /**
   * Step 2: a schedule in which both saves succeed and yet Alice's change is gone at the end. Give
   * the database nothing to object to: no transaction may begin while another is under way.
   */
  public static String thatLosesAnUpdate() {
    // TODO 2.6, step 2
    return "AAAAA BBBBB";
  }
}
