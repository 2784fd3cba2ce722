package course.jpa.racetest;

import lockstep.checks.BlackBoxEvaluation;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;

@Exercise
class GiftCardRacesTest {
  @Check(step = 1, name = "your tests tell correct payments and top-ups from faulty ones")
  void evaluatesPaymentTests(BlackBoxEvaluation evaluation) {
    evaluation
        .addCorrect(ConditionalUpdateCards.class)
        .addCorrect(CorrectCards.RowLockCards.class)
        .addCorrect(CorrectCards.CompareAndSetCards.class)
        .addFaulty(
            FaultyCards.ReadThenWritePayment.class, "the shop is paid twice with the same money.")
        .addFaulty(FaultyCards.CheckThenSubtractPayment.class, "a card can be overdrawn.")
        .addFaulty(FaultyCards.SingleAttemptPayment.class, "a card with enough money is declined.")
        .addFaulty(FaultyCards.ReadThenWriteTopUp.class, "a top-up undoes a concurrent change.")
        .addFaulty(
            FaultyCards.SynchronizedCards.class, "it loses updates, but only on two servers.")
        .evaluate(GiftCardRaces.class, GiftCards.class);
  }

  @Check(step = 2, name = "your tests tell correct transfers from faulty ones")
  void evaluatesTransferTests(BlackBoxEvaluation evaluation) {
    evaluation
        .addCorrect(ConditionalUpdateCards.class)
        .addCorrect(CorrectCards.RetryingTransfer.class)
        .addFaulty(
            FaultyCards.UnorderedTransfer.class, "two valid transfers can end in a deadlock.")
        .addFaulty(FaultyCards.CheckThenLockTransfer.class, "a transfer can overdraw its source.")
        .addFaulty(FaultyCards.AutoCommitTransfer.class, "money disappears if the database fails.")
        .addFaulty(FaultyCards.CreditFirstTransfer.class, "money is created if the database fails.")
        .addFaulty(
            FaultyCards.FailureAsDeclineTransfer.class,
            "a database failure is reported as too little money.")
        .addFaulty(
            FaultyCards.FailureAsSuccessTransfer.class, "a failed transfer is reported as made.")
        .evaluate(GiftCardRaces.class, GiftCards.class);
  }

  void declareRace(Race race) throws Exception {
    BlackBoxEvaluation.declareRace(race, getClass());
  }
}
