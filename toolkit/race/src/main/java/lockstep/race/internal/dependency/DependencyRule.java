package lockstep.race.internal.dependency;

/** The reasons for which two steps can conflict. Each {@link ResourceAccess} comes from one. */
public enum DependencyRule {
  /** A statement reads the committed rows that its predicate could match. */
  ROW_READ,
  /** A write, or a SELECT FOR UPDATE, locks the rows that its predicate could match. */
  ROW_LOCK,
  /** A commit publishes the rows that its transaction wrote, and releases its locks. */
  COMMIT,
  /** A rollback, or a statement that fails, can release the locks of its transaction. */
  LOCK_RELEASE,
  /** A subquery or a join reads other rows than the statement's target. */
  SUBQUERY,
  /** An update of a primary key also writes the row with the new key. */
  KEY_UPDATE,
  /** Rows with different primary keys can conflict in another unique index. */
  UNIQUE_INDEX,
  /** A write checks and locks parent rows, and checks or changes child rows. */
  FOREIGN_KEY,
  /** Sequences, identity columns and the database's clock are not transactional. */
  GENERATED_VALUE,
  /** The physical order of rows decides what a query without ORDER BY returns first. */
  ROW_ORDER,
  /** READ UNCOMMITTED sees a write before its commit. */
  DIRTY_READ,
  /** A snapshot includes tables that the transaction reads only later. */
  SNAPSHOT,
  /** At SERIALIZABLE, the order of reads and commits decides which transaction is rolled back. */
  SERIALIZABLE,
  /** InnoDB locks index gaps, and the rows that a write only reads. */
  GAP_LOCK,
  /** The order of lock waits and of transaction starts decides the victim of a deadlock. */
  DEADLOCK_VICTIM,
  /** A view, a trigger, an unknown function or SQL that is not understood can access anything. */
  UNKNOWN_EFFECT,
  /** Actors share a field, an array element, a library object or a Java lock. */
  JAVA_STATE
}
