package course.identity;

import java.sql.SQLException;

/**
 * Returns ids one at a time from blocks that it has reserved, so that most calls need no database
 * round trip. Each server has its own generator, which all of that server's threads share.
 */
public final class IdGenerator {
  private final BlockSource blockSource;
  private final int blockSize;
  private final IdSpace idSpace;
  private boolean hasBlock;
  private long nextId;

  /** Creates a generator that has reserved nothing yet. {@code blockSize} is at least 1. */
  public IdGenerator(BlockSource blockSource, int blockSize, IdSpace idSpace) {
    this.blockSource = blockSource;
    this.blockSize = blockSize;
    this.idSpace = idSpace;
  }

  /**
   * Returns an id for a new row of {@code table}, from the counter that the {@link IdSpace} assigns
   * to that table. The id is in a block that this generator reserved from that counter, and is
   * returned only once.
   *
   * <p>A block is reserved only when an id is needed and that counter's block has no id left, even
   * if many threads call this method concurrently.
   *
   * @throws SQLException if a block cannot be reserved; the next call tries again
   */
  public long next(String table) throws SQLException {
    // TODO 1.8, steps 1 and 2
    if (!hasBlock) {
      nextId = blockSource.reserve(table, blockSize);
      hasBlock = true;
    }
    return nextId++;
  }
}
