package lockstep.race.internal.serial;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import lockstep.race.internal.dependency.SqlOperation;
import lockstep.race.internal.dependency.StatementTarget;

/** The operations that the actors of one execution have completed, in order. */
public final class OperationHistory {
  /**
   * A committed statement. Times are indexes into the history.
   *
   * @param number its number in the timeline
   * @param viewTime a query sees what was committed before this time
   */
  record Access(
      int actor, int number, StatementTarget target, int time, int viewTime, int commitTime) {
    boolean isRead() {
      return target.effect() == StatementTarget.Effect.READ;
    }
  }

  private record Entry(int actor, int number, SqlOperation operation, boolean hasChangedRows) {}

  private final List<Entry> entries = new ArrayList<>();

  public synchronized void add(
      int actor, int number, SqlOperation operation, boolean hasChangedRows) {
    entries.add(new Entry(actor, number, operation, hasChangedRows));
  }

  /** Returns the queries and the effective writes of the committed transactions. */
  synchronized List<Access> findAccesses() {
    IdentityHashMap<SqlOperation, Integer> times = new IdentityHashMap<>();
    List<Access> accesses = new ArrayList<>();
    for (int time = 0; time < entries.size(); time++) {
      SqlOperation operation = entries.get(time).operation;
      times.put(operation, time);
      if (operation.type() == SqlOperation.OperationType.COMMIT
          || operation.type() == SqlOperation.OperationType.EXECUTE_AND_COMMIT) {
        List<Integer> transaction =
            Stream.iterate(operation, Objects::nonNull, SqlOperation::previous)
                .map(times::get)
                .filter(Objects::nonNull)
                .toList();
        transaction.forEach(member -> addAccesses(member, transaction, accesses));
      }
    }
    accesses.sort(Comparator.comparingInt(Access::time));
    return accesses;
  }

  /** {@code transaction} has the times of its operations, the latest first. */
  private void addAccesses(int time, List<Integer> transaction, List<Access> accesses) {
    Entry entry = entries.get(time);
    boolean hasSnapshot = entry.operation.isolationLevel() > Connection.TRANSACTION_READ_COMMITTED;
    int viewTime = hasSnapshot ? transaction.getLast() : time;
    entry.operation.statements().stream()
        .flatMap(statement -> StatementTarget.of(statement).stream())
        .map(
            target ->
                new Access(
                    entry.actor, entry.number, target, time, viewTime, transaction.getFirst()))
        .filter(access -> access.isRead() || entry.hasChangedRows)
        .forEach(accesses::add);
  }
}
