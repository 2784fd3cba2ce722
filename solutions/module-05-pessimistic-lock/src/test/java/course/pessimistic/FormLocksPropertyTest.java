package course.pessimistic;

import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.LockedException;
import course.pessimistic.people.FormLocks;
import course.pessimistic.people.LockLostException;
import course.pessimistic.sql.Transactions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.support.ManualClock;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/**
 * Applies random operations of two processes to the solution's form locks and to an in-memory
 * model, and compares the results.
 */
class FormLocksPropertyTest {
  enum OperationType {
    ACQUIRE,
    RENEW,
    CONFIRM,
    RELEASE
  }

  record Operation(int minutesLater, OperationType type, long personId, long processId) {}

  @Property(seed = "5", tries = 60)
  void solutionMatchesModel(@ForAll("generateOperations") List<Operation> operations)
      throws SQLException {
    try (Database db = Database.create(Schema.beside(getClass()))) {
      ManualClock clock = new ManualClock();
      LeaseModel model = new LeaseModel();
      for (Operation operation : operations) {
        clock.advance(Duration.ofMinutes(operation.minutesLater()));
        assertThat(applyOperation(db.dataSource(), clock, operation))
            .as("%s", operation)
            .isEqualTo(model.applyOperation(operation));
      }
    }
  }

  @Provide
  Arbitrary<List<Operation>> generateOperations() {
    return Combinators.combine(
            Arbitraries.of(0, 0, 1, 4, 5),
            Arbitraries.of(OperationType.class),
            Arbitraries.of(LockFixtures.ADA, LockFixtures.FLANN),
            Arbitraries.of(LockFixtures.ALICE, LockFixtures.BOB))
        .as(Operation::new)
        .list()
        .ofMaxSize(80)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  private static String applyOperation(DataSource database, ManualClock clock, Operation operation)
      throws SQLException {
    FormLocks locks = LeaseFixtures.createFormLocks(database, clock);
    try {
      switch (operation.type()) {
        case ACQUIRE -> locks.acquire(operation.personId(), operation.processId());
        case RENEW -> locks.renew(operation.personId(), operation.processId());
        case CONFIRM ->
            Transactions.run(
                database,
                transaction ->
                    locks.confirm(transaction, operation.personId(), operation.processId()));
        case RELEASE -> locks.release(operation.personId(), operation.processId());
      }
      return "done";
    } catch (LockedException e) {
      return "held by " + e.holder();
    } catch (LockLostException e) {
      return "lost";
    }
  }

  private static final class LeaseModel {
    private record Lease(long holder, long lastMinute) {}

    private final Map<Long, Lease> leases = new HashMap<>();
    private long minute;

    String applyOperation(Operation operation) {
      minute += operation.minutesLater();
      leases.values().removeIf(lease -> lease.lastMinute() < minute);
      Lease lease = leases.get(operation.personId());
      boolean isHolder = lease != null && lease.holder() == operation.processId();
      return switch (operation.type()) {
        case ACQUIRE ->
            isHolder || lease == null ? grantLease(operation) : "held by " + lease.holder();
        case RENEW -> isHolder ? grantLease(operation) : "lost";
        case CONFIRM -> isHolder ? "done" : "lost";
        case RELEASE -> {
          if (isHolder) {
            leases.remove(operation.personId());
          }
          yield "done";
        }
      };
    }

    private String grantLease(Operation operation) {
      leases.put(
          operation.personId(),
          new Lease(operation.processId(), minute + LeaseFixtures.LEASE.toMinutes() - 1));
      return "done";
    }
  }
}
