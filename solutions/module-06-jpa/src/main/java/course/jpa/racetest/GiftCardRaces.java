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
  void moneyIsSpentOnce(BlackBoxRace race, GiftCards cards) throws Exception {
    race.separateServers();
    race.setUp(() -> cards.issue(1, 100));
    Actor<Boolean> ada = race.actor("Ada", () -> cards.pay(1, 60));
    Actor<Boolean> bo = race.actor("Bo", () -> cards.pay(1, 70));

    race.check(() -> race.require(ada.result() ^ bo.result(), "Exactly one payment must succeed."));
  }

  @BlackBoxTest(step = 1)
  void paymentAndTopUpBothCount(BlackBoxRace race, GiftCards cards) throws Exception {
    race.setUp(() -> cards.issue(1, 100));
    race.actor("Ada", () -> cards.pay(1, 30));
    race.actor("Bo", () -> cards.topUp(1, 50));

    race.check(() -> race.require(cards.getBalance(1) == 120, "A payment or a top-up is missing."));
  }

  @BlackBoxTest(step = 2)
  void oppositeTransfersBothSucceed(BlackBoxRace race, GiftCards cards) throws Exception {
    issueTwoCards(race, cards);
    race.actor("Ada", () -> cards.transfer(1, 2, 10));
    race.actor("Bo", () -> cards.transfer(2, 1, 25));

    race.check(() -> race.require(cards.getBalance(1) == 115, "A transfer is missing."));
  }

  @BlackBoxTest(step = 2)
  void moneyIsTransferredOrSpent(BlackBoxRace race, GiftCards cards) throws Exception {
    issueTwoCards(race, cards);
    Actor<Boolean> ada = race.actor("Ada", () -> cards.transfer(1, 2, 80));
    Actor<Boolean> bo = race.actor("Bo", () -> cards.pay(1, 90));

    race.check(() -> race.require(ada.result() ^ bo.result(), "Exactly one call must succeed."));
  }

  @BlackBoxTest(step = 2)
  void failedTransferChangesNothing(BlackBoxRace race, GiftCards cards) throws Exception {
    race.failEachCall();
    issueTwoCards(race, cards);
    Actor<Boolean> ada = race.actor("Ada", () -> cards.transfer(1, 2, 40));

    race.check(
        () -> {
          // An implementation may try again, so an injected failure does not imply an exception.
          int movedAmount = ada.succeeded() ? 40 : 0;
          race.require(cards.getBalance(1) == 100 - movedAmount, "The source's balance is wrong.");
          race.require(cards.getBalance(2) == 500 + movedAmount, "The target's balance is wrong.");
        });
  }

  private static void issueTwoCards(BlackBoxRace race, GiftCards cards) throws Exception {
    race.setUp(() -> cards.issue(1, 100));
    race.setUp(() -> cards.issue(2, 500));
  }
}
