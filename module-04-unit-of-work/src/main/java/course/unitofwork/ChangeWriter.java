package course.unitofwork;

import java.sql.SQLException;

/** Receives the changes of a {@link UnitOfWork}. The application uses {@link DatabaseWriter}. */
@FunctionalInterface
public interface ChangeWriter {
  /**
   * Stores {@code changes} atomically: if this method throws, none of them is stored.
   *
   * @throws LostUpdateException if the row of a dirty, removed or read object has been changed or
   *     deleted
   */
  void write(Changes changes) throws SQLException, LostUpdateException;
}
