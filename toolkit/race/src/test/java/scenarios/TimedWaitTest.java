package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.RaceAssertions.assertFailsWith;
import static scenarios.RaceAssertions.assertFindsReplayableFailure;
import static scenarios.RaceAssertions.assertPasses;
import static scenarios.RaceAssertions.declareSingleWinner;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A timed wait can succeed or time out, and a wait for a pooled connection is not a failure. */
class TimedWaitTest {
  private boolean isReady;

  /** A lock that all servers share through a table. */
  private static final class TableLock extends ReentrantLock {
    private static final long serialVersionUID = 1;

    private final transient DataSource source;

    TableLock(DataSource source) {
      this.source = source;
    }

    @Override
    public boolean tryLock(long timeout, TimeUnit unit) {
      try {
        return BankQueries.runAutoCommit(source, "INSERT INTO lock_row VALUES ('a', 'me')") == 1;
      } catch (SQLException duplicateKey) {
        return false;
      }
    }
  }

  void declareIgnoredLockTimeout(Race race) {
    Lock lock = new ReentrantLock();
    declareSingleWinner(
        race,
        () -> {
          boolean isLocked = lock.tryLock(1, TimeUnit.HOURS);
          try {
            return new Withdrawals(race.dataSource()).checkThenWithdraw();
          } finally {
            if (isLocked) {
              lock.unlock();
            }
          }
        });
  }

  void declareIgnoredSemaphoreTimeout(Race race) {
    Semaphore semaphore = new Semaphore(1);
    declareSingleWinner(
        race,
        () -> {
          boolean isAcquired = semaphore.tryAcquire(1, TimeUnit.HOURS);
          boolean hasWithdrawn = new Withdrawals(race.dataSource()).checkThenWithdraw();
          semaphore.release(isAcquired ? 1 : 0);
          return hasWithdrawn;
        });
  }

  void declareIgnoredMonitorTimeout(Race race) {
    Actor<Boolean> waiter =
        race.actor(
            "waiter",
            () -> {
              synchronized (this) {
                if (!isReady) {
                  wait(3_600_000);
                }
                return isReady;
              }
            });
    race.actor(
        "notifier",
        () -> {
          synchronized (this) {
            isReady = true;
            notifyAll();
          }
        });
    race.check(db -> assertThat(waiter.result()).isTrue());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "declareIgnoredLockTimeout",
        "declareIgnoredSemaphoreTimeout",
        "declareIgnoredMonitorTimeout"
      })
  void aTimeoutThatTheCodeIgnoresIsFound(String methodName) {
    assertFindsReplayableFailure(getScenario(methodName));
  }

  @Test
  void aTimedLockCanAlsoWaitAndSucceed() {
    Outcome outcome = getScenario("declareIgnoredLockTimeout").play("AB");

    assertThat(outcome.passed()).isTrue();
    assertThat(outcome.toString()).contains("waits for a Java lock").doesNotContain("times out");
  }

  void declareDatabaseBackedLock(Race race) {
    race.separateServers();
    Lock lock = new TableLock(race.dataSource());
    declareSingleWinner(race, () -> lock.tryLock(1, TimeUnit.SECONDS));
  }

  @Test
  void aLockThatIsNotTheJdksRunsItsOwnCode() {
    assertPasses(getScenario("declareDatabaseBackedLock"));
  }

  void declarePoolOfOne(Race race) {
    HikariDataSource pool = createPool(race, 1);
    Withdrawals withdrawals = new Withdrawals(pool);
    Actor<Boolean> ada = race.actor("Ada", withdrawals::withdrawAtomically);
    Actor<Boolean> bo = race.actor("Bo", withdrawals::withdrawAtomically);
    race.check(
        db -> {
          pool.close();
          assertThat(ada.result()).isNotEqualTo(bo.result());
          System.setProperty("scenarios.winner." + (ada.result() ? "Ada" : "Bo"), "true");
        });
  }

  @Test
  void eitherActorCanGetTheOnlyPooledConnectionFirst() {
    assertPasses(getScenario("declarePoolOfOne"));

    assertThat(System.clearProperty("scenarios.winner.Ada")).isNotNull();
    assertThat(System.clearProperty("scenarios.winner.Bo")).isNotNull();
  }

  void declareNestedConnections(Race race) {
    HikariDataSource pool = createPool(race, 2);
    declareSingleWinner(
        race,
        () -> {
          try (Connection outer = pool.getConnection()) {
            BankQueries.runStatement(outer, "SELECT 1");
            return new Withdrawals(pool).withdrawAtomically();
          }
        });
    race.check(db -> pool.close());
  }

  @Test
  void anExhaustedPoolIsADeadlock() {
    assertThat(assertFailsWith(Verdict.DEADLOCK, getScenario("declareNestedConnections")).message())
        .contains("Ada waits for a pooled connection", "Bo waits for a pooled connection");
  }

  private static HikariDataSource createPool(Race race, int size) {
    HikariConfig config = new HikariConfig();
    config.setDataSource(race.dataSource());
    config.setMaximumPoolSize(size);
    return new HikariDataSource(config);
  }

  private static Scenario getScenario(String methodName) {
    return Scenario.of(TimedWaitTest.class, methodName);
  }
}
