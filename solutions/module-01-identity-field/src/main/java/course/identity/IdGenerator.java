package course.identity;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/**
 * Hands out ids one at a time from blocks that it has reserved, so that few of them cost a trip to
 * the database. Each server has its own generator, which all of that server's threads share.
 */
public final class IdGenerator {
  /** The ids from {@code next} up to {@code end}, which is the first that belongs to others. */
  private record Block(long next, long end) {
    boolean isEmpty() {
      return next == end;
    }

    Block rest() {
      return new Block(next + 1, end);
    }
  }

  private final BlockSource counters;
  private final int blockSize;
  private final IdSpace space;
  private final Map<String, Block> blockOfCounter = new HashMap<>();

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
  public synchronized long next(String table) throws SQLException {
    String counter = space == IdSpace.GLOBAL ? IdSpace.GLOBAL_COUNTER : table;
    Block block = blockOfCounter.get(counter);
    if (block == null || block.isEmpty()) {
      long first = counters.reserve(counter, blockSize);
      block = new Block(first, first + blockSize);
    }
    blockOfCounter.put(counter, block.rest());
    return block.next();
  }
}
