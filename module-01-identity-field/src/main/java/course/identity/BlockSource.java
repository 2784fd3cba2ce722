package course.identity;

import java.sql.SQLException;

/** Named counters that allocate ids in blocks. */
@FunctionalInterface
public interface BlockSource {
  /**
   * Reserves {@code size} consecutive ids that {@code counter} allocates to no other caller. Two
   * blocks of one caller need not be adjacent.
   *
   * @return the first id of the block
   */
  long reserve(String counter, int size) throws SQLException;
}
