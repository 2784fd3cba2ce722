package course.pessimistic.sql;

import java.sql.SQLException;

/**
 * A cleanup action for a try-with-resources statement. Unlike an exception in a {@code finally}
 * block, its failure does not replace the exception of the {@code try} block.
 */
@FunctionalInterface
public interface Cleanup extends AutoCloseable {
  @Override
  void close() throws SQLException;

  /**
   * Runs {@code cleanup}. If it fails too, its exception is added to {@code failure} as suppressed.
   */
  static void runAfterFailure(Throwable failure, Cleanup cleanup) {
    try {
      cleanup.close();
    } catch (SQLException | RuntimeException | Error cleanupFailure) {
      // A broken connection may throw one instance twice, which addSuppressed rejects.
      if (!cleanupFailure.equals(failure)) {
        failure.addSuppressed(cleanupFailure);
      }
    }
  }
}
