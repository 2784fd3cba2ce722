package course.jpa.racetest;

import lockstep.race.Actor;
import lockstep.support.BlackBoxRace;
import lockstep.support.BlackBoxTest;

/**
 * Race tests for {@link GiftCards}. The checks run each test on several implementations. Every test
 * must pass on each correct implementation, and each faulty one must fail at least one test of its
 * step. Grading uses further implementations of both kinds, so test the contract and not the code.
 *
 * <p>Step 1 tests {@code pay} and {@code topUp}, which may be called on separate servers. Step 2
 * tests {@code transfer}, also when the database fails.
 *
 * <p>A step can have up to eight tests, and the search of each must end within 2,000 schedules. A
 * failure counts only if it needs a race or a database failure: the same test must pass when its
 * actors run one after the other.
 */
public final class GiftCardRaces {
  @BlackBoxTest(step = 1)
  void balanceIsNeverNegative(BlackBoxRace race, GiftCards cards) throws Exception {
    // TODO 6.9, step 1: this test passes on faulty code too. Improve it, and add other tests.
    race.setUp(() -> cards.issue(1, 100));
    race.actor("Ada", () -> cards.pay(1, 30));
    race.actor("Bo", () -> cards.pay(1, 40));

    race.check(() -> race.require(cards.getBalance(1) >= 0, "The card is overdrawn."));
  }

  @BlackBoxTest(step = 2)
  void firstTransferSucceeds(BlackBoxRace race, GiftCards cards) throws Exception {
    // TODO 6.9, step 2: this test fails on correct code. Correct it, and add other tests.
    race.setUp(() -> cards.issue(1, 100));
    race.setUp(() -> cards.issue(2, 500));
    Actor<Boolean> ada = race.actor("Ada", () -> cards.transfer(1, 2, 80));
    race.actor("Bo", () -> cards.transfer(1, 2, 90));

    race.check(() -> race.require(ada.result(), "Ada's transfer was declined."));
  }
}
