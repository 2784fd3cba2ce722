package course.jpa.capstone;

import static course.jpa.capstone.ReservationRequest.NEW_SHOW;
import static course.jpa.capstone.ReservationRequest.OTHER_SHOW;
import static course.jpa.capstone.ReservationRequest.addShow;
import static course.jpa.capstone.ReservationRequest.amend;
import static course.jpa.capstone.ReservationRequest.cancel;
import static course.jpa.capstone.ReservationRequest.confirm;
import static course.jpa.capstone.ReservationRequest.find;
import static course.jpa.capstone.ReservationRequest.hold;
import static course.jpa.capstone.ReservationRequest.holdIn;
import static course.jpa.capstone.ReservationRequest.listFreeSeats;
import static course.jpa.capstone.ReservationScenario.given;

import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;

/** Races the pairs of requests that the public checks leave out. */
@Exercise
class SeatReservationsHiddenTest {
  @Check(step = 1, name = "a name of 100 characters is stored as it is")
  void storesLongName(Race race) throws Exception {
    given(race, holdIn(OTHER_SHOW, "Di", 7), hold("Eve", -1))
        .when(holdIn(OTHER_SHOW, "Zoë%_'".repeat(16) + "abcd", 6, 5));
  }

  @Check(step = 1, name = "concurrent holds of the same seat number in two shows both succeed")
  void holdsInTwoShows(Race race) throws Exception {
    given(race).when(hold("Di", 6), holdIn(OTHER_SHOW, "Eve", 6));
  }

  @Check(step = 1, name = "a hold that is rejected does not block a concurrent one")
  void rejectedHoldBlocksNothing(Race race) throws Exception {
    given(race, hold("Fay", 7)).when(hold("Di", 5, 7), hold("Eve", 5));
  }

  @Check(step = 1, name = "a database failure while a show is added stores nothing")
  void failedShow(Race race) throws Exception {
    given(race).whenDatabaseFails(addShow(NEW_SHOW, 3));
  }

  @Check(step = 1, name = "a database failure is not shown as a full house")
  void failedSeatList(Race race) throws Exception {
    given(race, hold("Di", 7)).whenDatabaseFails(listFreeSeats());
  }

  @Check(step = 1, name = "a database failure is not shown as a missing reservation")
  void failedFind(Race race) throws Exception {
    given(race, hold("Di", 7)).whenDatabaseFails(find("Di"));
  }

  @Check(step = 2, name = "each hold expires at its own time")
  void separateExpiries(Race race) throws Exception {
    given(
            race,
            hold("Di", 5),
            hold("Eve", 6).afterSeconds(240),
            hold("Fay", 5).afterSeconds(360),
            cancel("Di"),
            confirm("Eve").afterSeconds(239))
        .when(confirm("Fay").afterSeconds(361));
  }

  @Check(step = 2, name = "two concurrent confirmations both succeed")
  void twoConfirmations(Race race) throws Exception {
    given(race, hold("Di", 5, 6)).when(confirm("Di"), confirm("Di"));
  }

  @Check(
      step = 2,
      name = "a cancellation at the time of expiry does not free the next customer's seat")
  void cancelAtExpiry(Race race) throws Exception {
    given(race, hold("Di", 5, 6), find("Di").afterSeconds(590))
        .when(cancel("Di"), hold("Eve", 6).afterSeconds(10));
  }

  @Check(step = 2, name = "a hold during a cancellation gets all of its seats or none")
  void cancelAndHold(Race race) throws Exception {
    given(race, hold("Di", 5, 6), confirm("Di")).when(cancel("Di"), hold("Eve", 6, 5));
  }

  @Check(step = 2, name = "a customer never sees half of a cancellation")
  void readDuringCancellation(Race race) throws Exception {
    given(race, hold("Di", 5, 6)).when(cancel("Di"), find("Di"));
  }

  @Check(
      step = 2,
      name = "a database failure during a confirmation is reported and changes nothing")
  void failedConfirmation(Race race) throws Exception {
    given(race, hold("Di", 5, 6)).whenDatabaseFails(confirm("Di"));
  }

  @Check(
      step = 3,
      name = "an amendment to the same seats increments the revision, and can take an expired seat")
  void amendToSameAndExpiredSeats(Race race) throws Exception {
    given(
            race,
            hold("Di", 5),
            hold("Eve", 6),
            confirm("Eve"),
            amend("Eve", 1, 6),
            amend("Eve", 2, 5, 6).afterSeconds(600))
        .when(hold("Fay", 5).afterSeconds(7_200));
  }

  @Check(step = 3, name = "a concurrent amendment and confirmation both take effect")
  void amendAndConfirm(Race race) throws Exception {
    given(race, hold("Di", 5)).when(amend("Di", 1, 6, 7), confirm("Di"));
  }

  @Check(step = 3, name = "an amendment during a cancellation leaves no seat reserved")
  void amendAndCancel(Race race) throws Exception {
    given(race, hold("Di", 5)).when(amend("Di", 1, 6), cancel("Di"));
  }

  @Check(step = 3, name = "a rejected amendment does not give its old seat to a concurrent hold")
  void rejectedAmendmentAndHold(Race race) throws Exception {
    given(race, hold("Di", 5), hold("Eve", 6)).when(amend("Di", 1, 6), hold("Fay", 5));
  }

  @Check(step = 3, name = "two reservations are not amended to the same seat")
  void amendToSameSeat(Race race) throws Exception {
    given(race, hold("Di", 5), hold("Eve", 6)).when(amend("Di", 1, 7), amend("Eve", 1, 7));
  }

  @Check(step = 3, name = "a hold that expires during its amendment is not sold twice")
  void amendAtExpiry(Race race) throws Exception {
    given(race, hold("Di", 5), find("Di").afterSeconds(590))
        .when(amend("Di", 1, 5, 6), hold("Eve", 5).afterSeconds(10));
  }

  @Check(step = 3, name = "a visitor never sees half of an amendment")
  void listDuringAmendment(Race race) throws Exception {
    given(race, hold("Di", 5, 6)).when(amend("Di", 1, 7, 8), listFreeSeats());
  }

  @Check(step = 4, name = "two concurrent amendments do not exceed the limit together")
  void twoAmendmentsOverLimit(Race race) throws Exception {
    given(race, hold("Di", 1), hold("Di (2nd)", 5, 6))
        .when(amend("Di", 1, 1, 2), amend("Di (2nd)", 1, 5, 6, 7));
  }

  @Check(step = 4, name = "a hold that expires during its confirmation does not exceed the limit")
  void confirmAtExpiryOverLimit(Race race) throws Exception {
    given(race, hold("Di", 5, 6, 7), find("Di").afterSeconds(590))
        .when(confirm("Di"), hold("Di (2nd)", 1, 2).afterSeconds(10));
  }
}
