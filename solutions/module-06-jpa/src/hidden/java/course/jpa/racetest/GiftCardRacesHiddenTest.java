package course.jpa.racetest;

import lockstep.checks.BlackBoxEvaluation;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;

@Exercise
class GiftCardRacesHiddenTest {
  @Check(
      step = 1,
      name = "your tests judge other implementations of payments and top-ups correctly")
  void evaluatesOnOtherPayments(BlackBoxEvaluation evaluation) {
    evaluation
        .addCorrect(HiddenCards.LockThenSubtract.class)
        .addCorrect(HiddenCards.SubtractThenRestore.class)
        .addFaulty(HiddenCards.UnlockedRead.class, "a transaction without a lock loses an update.")
        .addFaulty(HiddenCards.IgnoredRowCount.class, "a declined payment is reported as paid.")
        .addFaulty(HiddenCards.DeclineOnChange.class, "a card with enough money is declined.")
        .addFaulty(HiddenCards.LateLockTopUp.class, "a top-up undoes a concurrent change.")
        .addFaulty(HiddenCards.JavaLock.class, "it loses updates, but only on two servers.")
        .evaluate(GiftCardRaces.class, GiftCards.class);
  }

  @Check(step = 2, name = "your tests judge other implementations of transfers correctly")
  void evaluatesOnOtherTransfers(BlackBoxEvaluation evaluation) {
    evaluation
        .addCorrect(HiddenCards.WriteBothBalances.class)
        .addCorrect(HiddenCards.DeclineBeforeLocking.class)
        .addFaulty(
            HiddenCards.TargetLockedFirst.class, "two valid transfers can end in a deadlock.")
        .addFaulty(HiddenCards.StaleCoverCheck.class, "a transfer can overdraw its source.")
        .addFaulty(HiddenCards.PayThenTopUp.class, "money disappears if the database fails.")
        .addFaulty(HiddenCards.FailureAsSuccess.class, "a failed transfer is reported as made.")
        .evaluate(GiftCardRaces.class, GiftCards.class);
  }

  void declareRace(Race race) throws Exception {
    BlackBoxEvaluation.declareRace(race, getClass());
  }
}
