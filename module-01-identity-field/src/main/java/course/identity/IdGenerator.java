package course.identity;

import java.sql.SQLException;

/**
 * Hands out ids one at a time from blocks that it has reserved, so that few of them cost a trip to
 * the database. Each server has its own generator, which all of that server's threads share.
 */
public final class IdGenerator {
  private final BlockSource counters;
  private final int blockSize;
  private final IdSpace space;
  private boolean hasBlock;
  private long nextId;

  /** A generator that has reserved nothing yet. The block size is 1 or more. */
  public IdGenerator(BlockSource counters, int blockSize, IdSpace space) {
    this.counters = counters;
    this.blockSize = blockSize;
    this.space = space;
  }

  /**
   * An id for a new row of the table, from the counter that the {@link IdSpace} gives that table.
   * It lies in a block that this generator reserved from that counter, and is handed out only once.
   *
   * <p>A block is reserved only when an id is needed and none of that counter's is left, however
   * many threads ask at once.
   *
   * @throws SQLException if a block cannot be reserved; the next call tries again
   */
  public long next(String table) throws SQLException {
    // TODO 1.8, steps 1 and 2
    if (!hasBlock) {
      nextId = counters.reserve(table, blockSize);
      hasBlock = true;
    }
    return nextId++;
  }
}
