package course.jpa.capstone;

import static course.jpa.capstone.ReservationRequest.NEW_SHOW;
import static course.jpa.capstone.ReservationRequest.OTHER_SHOW;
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

/** No check states its expected result: {@link ReservationScenario} computes it from the model. */
@Exercise
class SeatReservationsTest {
  @Check(step = 1, name = "a hold reserves its seats, and no others")
  void holdsSeats(Race race) throws Exception {
    given(race, holdIn(OTHER_SHOW, "Cy", 1, 6), hold("Bo", 4)).when(hold("Ada O'Neil", 1, 8));
  }

  @Check(step = 1, name = "a hold with one taken seat reserves nothing")
  void rejectsTakenSeat(Race race) throws Exception {
    given(race, hold("Ada", 2, 3)).when(hold("Bo", 1, 3, 4));
  }

  @Check(step = 1, name = "a seat or a show that does not exist is rejected")
  void rejectsUnknownSeat(Race race) throws Exception {
    given(race, hold("Ada", 0), holdIn(NEW_SHOW, "Bo", 1), find("Nobody")).when(hold("Cy", 8, 9));
  }

  @Check(step = 1, name = "of two holds that share a seat, exactly one succeeds")
  void overlappingHolds(Race race) throws Exception {
    given(race).when(hold("Ada", 1, 2), hold("Bo", 2, 3));
  }

  @Check(
      step = 1,
      name = "holds that name the same seats in opposite orders do not end in a deadlock")
  void oppositeHolds(Race race) throws Exception {
    given(race).when(hold("Ada", 1, 2), hold("Bo", 2, 1));
  }

  @Check(step = 1, name = "concurrent holds of different seats both succeed")
  void disjointHolds(Race race) throws Exception {
    given(race).when(hold("Ada", 1), hold("Bo", 2));
  }

  @Check(step = 1, name = "a visitor never sees half of a hold")
  void readDuringHold(Race race) throws Exception {
    given(race).when(hold("Ada", 1, 2), listFreeSeats());
  }

  @Check(step = 1, name = "a database failure during a hold is reported and stores nothing")
  void failedHold(Race race) throws Exception {
    given(race, hold("Bo", 4)).whenDatabaseFails(hold("Ada", 1, 2));
  }

  @Check(step = 2, name = "a hold keeps its seats for 599 seconds")
  void holdLasts(Race race) throws Exception {
    given(race, hold("Ada", 1, 2)).when(hold("Bo", 2).afterSeconds(599));
  }

  @Check(step = 2, name = "after 600 seconds, a hold is not active and all of its seats are free")
  void holdExpires(Race race) throws Exception {
    given(race, hold("Ada", 1, 2), find("Ada").afterSeconds(600), listFreeSeats())
        .when(hold("Bo", 2, 3));
  }

  @Check(step = 2, name = "a confirmed reservation does not expire, and can be confirmed again")
  void confirmationLasts(Race race) throws Exception {
    given(
            race,
            hold("Ada", 1, 2),
            hold("Bo", 3),
            confirm("Ada").afterSeconds(599),
            hold("Cy", 2).afterSeconds(86_400))
        .when(confirm("Ada"));
  }

  @Check(
      step = 2,
      name = "an expired or unknown reservation can be neither confirmed nor cancelled")
  void rejectsInactive(Race race) throws Exception {
    given(
            race,
            hold("Ada", 1),
            confirm("Nobody"),
            cancel("Nobody"),
            confirm("Ada").afterSeconds(600))
        .when(cancel("Ada"));
  }

  @Check(step = 2, name = "cancelling frees the seats, and the id is not used again")
  void cancelFreesSeats(Race race) throws Exception {
    given(
            race,
            holdIn(OTHER_SHOW, "Cy", 1),
            hold("Ada", 1, 2),
            confirm("Ada"),
            cancel("Ada"),
            hold("Bo", 2),
            confirm("Ada"),
            cancel("Cy"))
        .when(cancel("Ada"));
  }

  @Check(step = 2, name = "a hold that expires during its confirmation is not sold twice")
  void confirmAtExpiry(Race race) throws Exception {
    given(race, hold("Ada", 1, 2), find("Ada").afterSeconds(599))
        .when(confirm("Ada"), hold("Bo", 2).afterSeconds(1));
  }

  @Check(step = 2, name = "of two customers who want an expired seat, exactly one gets it")
  void holdsAfterExpiry(Race race) throws Exception {
    given(race, hold("Ada", 1), find("Ada").afterSeconds(600)).when(hold("Bo", 1), hold("Cy", 1));
  }

  @Check(step = 2, name = "a concurrent confirmation does not revive a cancelled reservation")
  void confirmAndCancel(Race race) throws Exception {
    given(race, hold("Ada", 1, 2)).when(confirm("Ada"), cancel("Ada"));
  }

  @Check(step = 2, name = "of two concurrent cancellations, exactly one succeeds")
  void twoCancellations(Race race) throws Exception {
    given(race, hold("Ada", 1, 2)).when(cancel("Ada"), cancel("Ada"));
  }

  @Check(
      step = 2,
      name = "a database failure during a cancellation is reported and changes nothing")
  void failedCancellation(Race race) throws Exception {
    given(race, hold("Ada", 1, 2)).whenDatabaseFails(cancel("Ada"));
  }

  @Check(step = 3, name = "an amendment replaces the seats and increments the revision")
  void amendsSeats(Race race) throws Exception {
    given(race, hold("Bo", 8), hold("Ada", 1, 2), amend("Ada", 1, 2, 3), confirm("Ada"))
        .when(amend("Ada", 2, 4));
  }

  @Check(step = 3, name = "a rejected amendment keeps the old seats")
  void rejectedAmendment(Race race) throws Exception {
    given(race, hold("Ada", 1, 2), hold("Bo", 4), amend("Ada", 1, 9), amend("Nobody", 1, 5))
        .when(amend("Ada", 1, 3, 4));
  }

  @Check(step = 3, name = "an amendment from a stale form is rejected")
  void staleAmendment(Race race) throws Exception {
    given(race, hold("Ada", 1), amend("Ada", 1, 2), amend("Ada", 2, 1), amend("Ada", 4, 5))
        .when(amend("Ada", 1, 3));
  }

  @Check(step = 3, name = "an amendment does not extend a hold")
  void amendmentKeepsExpiry(Race race) throws Exception {
    given(race, hold("Ada", 1), amend("Ada", 1, 2).afterSeconds(599))
        .when(amend("Ada", 2, 3).afterSeconds(1));
  }

  @Check(step = 3, name = "of two amendments from the same form, exactly one succeeds")
  void twoAmendments(Race race) throws Exception {
    given(race, hold("Ada", 1)).when(amend("Ada", 1, 2), amend("Ada", 1, 3));
  }

  @Check(step = 3, name = "an amendment and a hold do not get the same seat")
  void amendAndHold(Race race) throws Exception {
    given(race, hold("Ada", 1)).when(amend("Ada", 1, 2), hold("Bo", 2));
  }

  @Check(step = 3, name = "two customers who want each other's seats keep their own")
  void swapSeats(Race race) throws Exception {
    given(race, hold("Ada", 1), hold("Bo", 2)).when(amend("Ada", 1, 2), amend("Bo", 1, 1));
  }

  @Check(step = 3, name = "a customer never sees half of an amendment")
  void readDuringAmendment(Race race) throws Exception {
    given(race, hold("Ada", 1, 2)).when(amend("Ada", 1, 3, 4), find("Ada"));
  }

  @Check(
      step = 3,
      name = "a database failure during an amendment is reported and keeps the old seats")
  void failedAmendment(Race race) throws Exception {
    given(race, hold("Ada", 1, 2)).whenDatabaseFails(amend("Ada", 1, 2, 3));
  }

  @Check(step = 4, name = "a customer gets four seats for a show, but not five")
  void limitsSeats(Race race) throws Exception {
    given(
            race,
            hold("Ada", 1, 2, 3, 4, 5),
            hold("Ada", 1, 2, 3),
            confirm("Ada"),
            hold("Ada (2nd)", 4))
        .when(hold("Ada (3rd)", 5));
  }

  @Check(step = 4, name = "other customers, other shows and ended reservations do not count")
  void limitCountsOwnSeats(Race race) throws Exception {
    given(
            race,
            hold("Ada", 1, 2, 3),
            hold("Ada (2nd)", 1, 2, 3).afterSeconds(600),
            cancel("Ada (2nd)"),
            holdIn(OTHER_SHOW, "Ada (3rd)", 1, 2),
            hold("Bo", 7, 8))
        .when(hold("Ada (4th)", 1, 2, 3, 4));
  }

  @Check(step = 4, name = "an amendment counts its new seats instead of its old ones")
  void limitsAmendment(Race race) throws Exception {
    given(race, hold("Ada", 1, 2), hold("Ada (2nd)", 3), amend("Ada", 1, 4, 5, 6))
        .when(amend("Ada (2nd)", 1, 7, 8));
  }

  @Check(step = 4, name = "two concurrent holds do not exceed the limit together")
  void concurrentHoldsOverLimit(Race race) throws Exception {
    given(race).when(hold("Ada", 1, 2, 3), hold("Ada (2nd)", 4, 5));
  }

  @Check(step = 4, name = "two concurrent holds within the limit both succeed")
  void concurrentHoldsWithinLimit(Race race) throws Exception {
    given(race).when(hold("Ada", 1, 2), hold("Ada (2nd)", 4, 5));
  }

  @Check(step = 4, name = "a hold and an amendment do not exceed the limit together")
  void holdAndAmendOverLimit(Race race) throws Exception {
    given(race, hold("Ada", 1, 2)).when(amend("Ada", 1, 1, 2, 3), hold("Ada (2nd)", 4, 5));
  }
}
