package lockstep.race.internal.serial;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lockstep.race.internal.dependency.StatementTarget;

/** Names the anomaly of a schedule that matches no serial order. */
public final class AnomalyClassifier {
  /** An anomaly, with the numbers of the statements that form it. */
  public record Diagnosis(String explanation, Set<Integer> statementNumbers) {}

  /** A query that did not see another actor's write to its rows. */
  private record StaleRead(OperationHistory.Access read, OperationHistory.Access write) {}

  private final List<OperationHistory.Access> accesses;
  private final List<String> actorNames;
  private final List<StaleRead> staleReads = new ArrayList<>();

  private AnomalyClassifier(List<OperationHistory.Access> accesses, List<String> actorNames) {
    this.accesses = accesses;
    this.actorNames = actorNames;
    for (OperationHistory.Access read : accesses) {
      accesses.stream()
          .filter(write -> isConflict(read, write) && read.viewTime() < write.commitTime())
          .forEach(write -> staleReads.add(new StaleRead(read, write)));
    }
  }

  /** Returns empty if the statements show none of the known anomalies. */
  public static Optional<Diagnosis> classify(OperationHistory history, List<String> actorNames) {
    AnomalyClassifier classifier = new AnomalyClassifier(history.findAccesses(), actorNames);
    return Stream.<Function<StaleRead, Stream<Diagnosis>>>of(
            classifier::findLostUpdates, classifier::findWriteSkews, classifier::findReadSkews)
        .flatMap(finder -> classifier.staleReads.stream().flatMap(finder))
        .findFirst();
  }

  private Stream<Diagnosis> findLostUpdates(StaleRead stale) {
    return accesses.stream()
        .filter(
            last -> last.actor() == stale.read.actor() && isUpdate(last) && isUpdate(stale.write))
        .filter(last -> last.target().hasSameRows(stale.write.target()))
        .filter(last -> stale.read.time() < last.time() && stale.write.commitTime() < last.time())
        .map(
            last ->
                createDiagnosis(
                    "Lost update: %s read a row, %s changed it, and %s then wrote it without having seen that change.",
                    stale.read, stale.write, last));
  }

  private Stream<Diagnosis> findWriteSkews(StaleRead stale) {
    return staleReads.stream()
        .filter(other -> other.read.actor() == stale.write.actor())
        .filter(other -> other.write.actor() == stale.read.actor())
        .filter(other -> stale.read.time() < other.write.time())
        .filter(other -> other.read.time() < stale.write.time())
        .flatMap(
            other -> {
              boolean isPhantom = isInsert(stale.write) || isInsert(other.write);
              if (!isPhantom && stale.write.target().mayOverlap(other.write.target())) {
                return Stream.empty();
              }
              return Stream.of(
                  createDiagnosis(
                      isPhantom
                          ? "Phantom: %s and %s each ran a query, and then %s and %s wrote. An inserted row would have changed what the other's query found."
                          : "Write skew: %s and %s each read rows, and then %s and %s each changed a different row that the other had read.",
                      stale.read,
                      other.read,
                      other.write,
                      stale.write));
            });
  }

  private Stream<Diagnosis> findReadSkews(StaleRead stale) {
    return accesses.stream()
        .filter(read -> read.actor() == stale.read.actor())
        .flatMap(
            read ->
                accesses.stream()
                    .filter(
                        write -> write.actor() == stale.write.actor() && isConflict(read, write))
                    .filter(write -> write.commitTime() < read.viewTime())
                    .map(write -> describeReadSkew(stale, read, write)));
  }

  private Diagnosis describeReadSkew(
      StaleRead stale, OperationHistory.Access freshRead, OperationHistory.Access seenWrite) {
    boolean isPhantom =
        !isUpdate(stale.write) && stale.read.target().mayOverlap(freshRead.target());
    return createDiagnosis(
        (isPhantom ? "Phantom" : "Read skew")
            + ": %s did not see the change by %s, but %s saw the change by %s.",
        stale.read,
        stale.write,
        freshRead,
        seenWrite);
  }

  private Diagnosis createDiagnosis(String format, OperationHistory.Access... statements) {
    Object[] labels =
        Arrays.stream(statements)
            .map(access -> actorNames.get(access.actor()) + " (statement " + access.number() + ")")
            .toArray();
    return new Diagnosis(
        format.formatted(labels),
        Arrays.stream(statements).map(OperationHistory.Access::number).collect(Collectors.toSet()));
  }

  private static boolean isConflict(OperationHistory.Access read, OperationHistory.Access write) {
    return read.isRead()
        && !write.isRead()
        && read.actor() != write.actor()
        && read.target().mayOverlap(write.target());
  }

  private static boolean isUpdate(OperationHistory.Access access) {
    return access.target().effect() == StatementTarget.Effect.UPDATE;
  }

  private static boolean isInsert(OperationHistory.Access access) {
    return access.target().effect() == StatementTarget.Effect.INSERT;
  }
}
