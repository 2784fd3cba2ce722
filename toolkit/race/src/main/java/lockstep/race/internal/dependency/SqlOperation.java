package lockstep.race.internal.dependency;

import java.sql.Connection;
import java.util.List;
import lockstep.race.jdbc.SqlStatement;
import org.jspecify.annotations.Nullable;

/**
 * A statement, a batch or the end of a transaction. It is analyzed only if the search needs that.
 *
 * @param isolationLevel a constant of {@link Connection}
 * @param previous the preceding operation of the same transaction, or null
 */
public record SqlOperation(
    OperationType type,
    List<SqlStatement> statements,
    int isolationLevel,
    boolean startsTransaction,
    @Nullable SqlOperation previous) {

  /** What the operation does to its transaction. */
  public enum OperationType {
    EXECUTE,
    EXECUTE_AND_COMMIT,
    COMMIT,
    /** Also a rollback to a savepoint. */
    ROLLBACK
  }
}
