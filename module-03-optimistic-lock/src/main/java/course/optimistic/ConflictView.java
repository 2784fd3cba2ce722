package course.optimistic;

import java.sql.SQLException;
import lockstep.support.page.Page;

/** Builds the page for a user whose edit was rejected. It writes nothing to the database. */
@FunctionalInterface
public interface ConflictView {

  /**
   * Returns the page, which is not sent yet and has no status.
   *
   * @param rejected the copy that could not be saved, which holds what the user submitted
   * @param original what the user's form showed when it was opened
   */
  Page page(LostUpdateException conflict, PersonRDG rejected, Details original) throws SQLException;
}
