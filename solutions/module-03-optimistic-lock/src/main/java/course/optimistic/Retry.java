package course.optimistic;

import java.sql.SQLException;
import java.util.function.UnaryOperator;

/**
 * Applies a change that a program computes from the stored values, such as normalizing a phone
 * number.
 *
 * <p>This is not for a form. A user's edit is based on the values that the screen showed, and only
 * that user can decide again.
 */
public final class Retry {
  private static final int MAX_ATTEMPTS = 3;

  private Retry() {}

  /**
   * Step 1. Saves the result of applying {@code change} to the person's details. If another request
   * saves first, it retries, and loses nothing that the other request saved.
   *
   * <p>Step 2. It makes at most three attempts, each with one call of {@code change}. Only a
   * conflict is retried: any other exception propagates to the caller immediately.
   *
   * <p>It works in the request's {@link Transaction} and does not end it.
   *
   * @throws LostUpdateException if the third attempt is rejected too, or the person has been
   *     deleted
   */
  public static void change(long id, UnaryOperator<Details> change)
      throws SQLException, LostUpdateException {
    for (int attempt = 1; ; attempt++) {
      PersonRDG person = PersonRDG.find(id).orElseThrow(LostUpdateException::deleted);
      person.setDetails(change.apply(person.getDetails()));
      try {
        person.update();
        return;
      } catch (LostUpdateException conflict) {
        if (attempt == MAX_ATTEMPTS) {
          throw conflict;
        }
      }
    }
  }
}
