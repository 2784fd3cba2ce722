package course.optimistic;

import java.sql.SQLException;
import java.util.function.UnaryOperator;

/**
 * Applies a change that a program computes from whatever is stored, such as tidying a phone number.
 *
 * <p>This is not for a form. A user decided on the strength of what the screen showed, and only
 * that user can decide again.
 */
public final class Retry {
  private Retry() {}

  /**
   * Step 1. Saves what {@code change} makes of the person's details. If somebody else saves first,
   * it tries again, and loses nothing of what they saved.
   *
   * <p>Step 2. It makes at most three attempts, each with one call of {@code change}. Only a
   * conflict is worth another attempt: any other exception goes straight to the caller.
   *
   * <p>It works in the request's {@link Transaction} and does not end it.
   *
   * @throws LostUpdateException if the third attempt is refused too, or the person is gone
   */
  public static void change(long id, UnaryOperator<Details> change)
      throws SQLException, LostUpdateException {
    // TODO 3.8
    PersonRDG person = PersonRDG.find(id).orElseThrow(LostUpdateException::deleted);
    Details changed = change.apply(person.getDetails());
    while (true) {
      try {
        person.setDetails(changed);
        person.update();
        return;
      } catch (SQLException | LostUpdateException e) {
        person = PersonRDG.find(id).orElseThrow(LostUpdateException::deleted);
      }
    }
  }
}
