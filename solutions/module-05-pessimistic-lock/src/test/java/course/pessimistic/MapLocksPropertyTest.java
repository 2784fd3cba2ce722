package course.pessimistic;

import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.BusinessTransactions;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.Mode;
import course.pessimistic.locks.Processes;
import course.pessimistic.locks.ReadWriteLockManager;
import course.pessimistic.locks.ValidatingLockManager;
import course.pessimistic.map.LayerLocks;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/**
 * Applies random operations of three users to the solutions' map locks and to a {@link LockModel},
 * and compares the results.
 */
class MapLocksPropertyTest {
  enum OperationType {
    ACQUIRE,
    LOCK_AREA,
    RELEASE,
    VALIDATE,
    CRASH,
    END
  }

  record Operation(
      OperationType type, int userIndex, LockKind kind, long itemId, Mode mode, Area area) {}

  @StatisticsReport(onFailureOnly = true)
  @Property(seed = "5", tries = 60)
  void solutionsMatchModel(@ForAll("generateOperations") List<Operation> operations)
      throws Exception {
    try (Database db = Database.create(Schema.beside(getClass()))) {
      LockFixtures.insertProcesses(db);
      db.setNextId("processes", 2_000);
      ModelComparison comparison = new ModelComparison(db);
      for (Operation operation : operations) {
        Statistics.collect(operation.type() + " " + comparison.applyOperation(operation));
      }
    }
    Statistics.coverage(
        coverage -> {
          for (String typeName : List.of("ACQUIRE", "LOCK_AREA", "VALIDATE")) {
            for (String result : List.of("granted", "denied")) {
              coverage.check(typeName + " " + result).count(count -> count >= 20);
            }
          }
        });
  }

  @Provide
  Arbitrary<List<Operation>> generateOperations() {
    Arbitrary<Integer> corner = Arbitraries.of(0, 1, 2);
    Arbitrary<Integer> side = Arbitraries.of(1, 2, 3);
    return Combinators.combine(
            Arbitraries.frequency(
                Tuple.of(12, OperationType.ACQUIRE),
                Tuple.of(6, OperationType.LOCK_AREA),
                Tuple.of(4, OperationType.RELEASE),
                Tuple.of(2, OperationType.VALIDATE),
                Tuple.of(2, OperationType.CRASH),
                Tuple.of(1, OperationType.END)),
            Arbitraries.of(0, 1, 2),
            Arbitraries.of(LockKind.class),
            Arbitraries.of(301L, 302L),
            Arbitraries.of(Mode.class),
            Combinators.combine(corner, corner, side, side)
                .as((x, y, width, height) -> new Area(x, y, x + width, y + height)))
        .as(Operation::new)
        .list()
        .ofMaxSize(80)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  private static final class ModelComparison {
    private final Database db;
    private final DataSource database;
    private final Locks locks;
    private final LockModel model = new LockModel();
    private final List<Long> runningProcessIds =
        new ArrayList<>(List.of(LockFixtures.ALICE, LockFixtures.BOB, LockFixtures.CAROL));
    private final Set<Long> crashedProcessIds = new HashSet<>();

    ModelComparison(Database db) {
      this.db = db;
      database = db.dataSource();
      locks =
          new Locks(
              database, new ValidatingLockManager(database, new ReadWriteLockManager(database)));
    }

    String applyOperation(Operation operation) throws Exception {
      long processId = runningProcessIds.get(operation.userIndex());
      Lock whole = new Lock(processId, operation.kind(), operation.itemId(), operation.mode());
      Lock area =
          new Lock(
              processId,
              LockKind.LAYER,
              operation.itemId(),
              operation.mode(),
              Optional.of(operation.area()));
      String result =
          switch (operation.type()) {
            case ACQUIRE -> acquireLock(whole, () -> locks.acquire(whole));
            case LOCK_AREA ->
                acquireLock(
                    area,
                    () ->
                        new LayerLocks(locks)
                            .lockArea(
                                processId, operation.itemId(), operation.area(), operation.mode()));
            case RELEASE -> releaseLocks(whole, area);
            case VALIDATE -> lockAllLayers(processId);
            case CRASH, END -> terminateProcess(operation);
          };
      assertThat(LockFixtures.findLocks(db))
          .as("The locks after %s", operation)
          .filteredOn(lock -> !crashedProcessIds.contains(lock.processId()))
          .containsExactlyInAnyOrderElementsOf(model.getHeldLocks());
      return result;
    }

    private String acquireLock(Lock requested, LockAssertions.LockOperation request)
        throws Exception {
      Set<Long> conflictingHolders = model.findConflictingHolders(requested);
      if (conflictingHolders.isEmpty()) {
        model.grant(requested);
      }
      return assertMatchesModel(conflictingHolders, request);
    }

    private String releaseLocks(Lock... released) throws SQLException {
      for (Lock lock : released) {
        locks.release(lock);
        model.release(lock);
      }
      return "done";
    }

    private String lockAllLayers(long processId) throws Exception {
      List<Long> layers = List.of(301L, 302L);
      Set<Long> conflictingHolders = new HashSet<>();
      layers.forEach(
          id ->
              conflictingHolders.addAll(
                  model.findConflictingHolders(
                      new Lock(processId, LockKind.LAYER, id, EXCLUSIVE))));
      return assertMatchesModel(
          conflictingHolders, () -> new LayerLocks(locks).withAll(processId, layers, () -> {}));
    }

    private String terminateProcess(Operation operation) throws SQLException {
      Processes processes = new Processes(database);
      long processId =
          runningProcessIds.set(
              operation.userIndex(), processes.start("next", Processes.Program.MAP));
      if (operation.type() == OperationType.CRASH) {
        processes.remove(processId);
        crashedProcessIds.add(processId);
      } else {
        new BusinessTransactions(database).end(processId);
      }
      model.releaseAll(processId);
      return "done";
    }

    private static String assertMatchesModel(
        Set<Long> conflictingHolders, LockAssertions.LockOperation request) throws Exception {
      if (conflictingHolders.isEmpty()) {
        LockAssertions.assertGranted(request, "The model grants this request.");
        return "granted";
      }
      assertThat(
              LockAssertions.assertThrowsException(
                      LockedException.class, request, "The model denies this request.")
                  .holder())
          .isIn(conflictingHolders);
      return "denied";
    }
  }
}
