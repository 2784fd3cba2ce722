package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.RaceAssertions.assertFailsWith;
import static scenarios.RaceAssertions.assertFindsReplayableFailure;
import static scenarios.RaceAssertions.assertPasses;

import java.sql.SQLException;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop that only polls does not make the search infinite, and no other loop is cut short. */
class PollingTest {
  private static final String EMPTY_ACCOUNT = "UPDATE account SET balance = 0 WHERE id = 1";

  private record AccountRow(int balance) {}

  private volatile boolean isDone;
  private int attemptCount;

  void declarePollingForRow(Race race) {
    declarePoller(
        race,
        withdrawals -> {
          AccountRow row = new AccountRow(1);
          while (row.balance() != 0) {
            Thread.sleep(100);
            row = new AccountRow(withdrawals.readBalance());
          }
        });
  }

  void declareLockTableRetry(Race race) {
    RaceAssertions.declareDeposits(
        race,
        amount -> {
          while (!tryInsertLock(race.dataSource())) {
            Thread.onSpinWait();
          }
          BankQueries.deposit(race.dataSource(), amount);
          BankQueries.runAutoCommit(race.dataSource(), "DELETE FROM lock_row");
        });
  }

  void declareSpinLock(Race race) {
    AtomicBoolean isLocked = new AtomicBoolean();
    RaceAssertions.declareDeposits(
        race,
        amount -> {
          while (!isLocked.compareAndSet(false, true)) {
            Thread.onSpinWait();
          }
          BankQueries.deposit(race.dataSource(), amount);
          isLocked.set(false);
        });
  }

  void declareBusyWaitOnField(Race race) {
    Actor<Integer> reader =
        race.actor(
            "reader",
            () -> {
              while (!isDone) {
                Thread.onSpinWait();
              }
              return new Withdrawals(race.dataSource()).readBalance();
            });
    race.actor(
        "writer",
        () -> {
          BankQueries.runTransaction(race.dataSource(), EMPTY_ACCOUNT);
          isDone = true;
        });
    race.check(db -> assertThat(reader.result()).isZero());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "declarePollingForRow",
        "declareLockTableRetry",
        "declareSpinLock",
        "declareBusyWaitOnField"
      })
  void correctCodeThatPollsIsSearchedCompletely(String methodName) {
    assertThat(assertPasses(getScenario(methodName)).leftOut()).isEmpty();
  }

  void declareLocalAttemptLimit(Race race) {
    declarePoller(
        race,
        withdrawals -> {
          for (long attempt = 0; withdrawals.readBalance() != 0; attempt++) {
            assertThat(attempt).isLessThan(12);
          }
        });
  }

  void declareFieldAttemptLimit(Race race) {
    declarePoller(
        race,
        withdrawals -> {
          while (withdrawals.readBalance() != 0) {
            assertThat(++attemptCount).isLessThan(12);
          }
        });
  }

  void declareIteratorAttemptLimit(Race race) {
    declarePoller(
        race,
        withdrawals -> {
          Iterator<Integer> attempts = Collections.nCopies(12, 0).iterator();
          while (withdrawals.readBalance() != 0) {
            attempts.next();
          }
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "declareLocalAttemptLimit",
        "declareFieldAttemptLimit",
        "declareIteratorAttemptLimit"
      })
  void aLoopWithAnAttemptLimitIsRunToThatLimit(String methodName) {
    assertFailsWith(Verdict.ACTOR_FAILED, getScenario(methodName));
  }

  void declareRaceAfterPolling(Race race) {
    Withdrawals withdrawals = new Withdrawals(race.dataSource());
    race.actor(
        "writer",
        () -> BankQueries.runAutoCommit(race.dataSource(), "DELETE FROM account WHERE id = 2"));
    RaceAssertions.declareSingleWinner(
        race,
        () -> {
          while (BankQueries.runAutoCommit(race.dataSource(), "SELECT COUNT(*) FROM account")
              == 3) {
            Thread.onSpinWait();
          }
          return withdrawals.checkThenWithdraw();
        });
  }

  @Test
  void aRaceAfterAPollingLoopIsFound() {
    assertFindsReplayableFailure(getScenario("declareRaceAfterPolling"));
  }

  void declareUnlimitedCounting(Race race) {
    race.budget(1_000, 20);
    declarePoller(
        race,
        withdrawals -> {
          while (withdrawals.readBalance() != 0) {
            attemptCount++;
          }
        });
  }

  @Test
  void aLoopWhoseStateNeverRepeatsMakesTheSearchIncomplete() {
    assertThat(
            assertFailsWith(Verdict.INCOMPLETE, getScenario("declareUnlimitedCounting")).message())
        .contains("poller was still running", "limit its attempts");
  }

  void declarePollingForever(Race race) {
    declarePoller(
        race,
        withdrawals -> {
          while (withdrawals.readBalance() >= 0) {
            Thread.onSpinWait();
          }
        });
  }

  @Test
  void pollingForAChangeThatNeverHappensIsEndless() {
    assertFailsWith(Verdict.ENDLESS, getScenario("declarePollingForever"));
  }

  private interface PollingLoop {
    void run(Withdrawals withdrawals) throws Exception;
  }

  private static void declarePoller(Race race, PollingLoop loop) {
    race.actor("poller", () -> loop.run(new Withdrawals(race.dataSource())));
    race.actor("writer", () -> BankQueries.runTransaction(race.dataSource(), EMPTY_ACCOUNT));
  }

  private static boolean tryInsertLock(DataSource source) {
    try {
      return BankQueries.runAutoCommit(source, "INSERT INTO lock_row VALUES ('account', 'me')")
          == 1;
    } catch (SQLException duplicateKey) {
      return false;
    }
  }

  private static Scenario getScenario(String methodName) {
    return Scenario.of(PollingTest.class, methodName);
  }
}
