package example.boxoffice;

import static org.assertj.core.api.Assertions.assertThat;

import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.RaceTest;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.dao.OptimisticLockingFailureException;

@SpringBootTest
class FixedBoxOfficeTest {
  @Autowired FixedBoxOffice boxOffice;

  @BeforeEach
  void insertConcerts(Race race) throws Exception {
    race.setUp(db -> db.execute("INSERT INTO concert VALUES (1, 100), (2, 100)"));
    race.checkSerializable();
  }

  @RaceTest
  void aLockKeepsBothSales(Race race) {
    race.actor("Ada", () -> boxOffice.sell(1, 2));
    race.actor("Bo", () -> boxOffice.sell(1, 3));
  }

  @RaceTest
  void oppositeExchangesDoNotDeadlock(Race race) {
    race.actor("Ada", () -> boxOffice.exchange(1, 2));
    race.actor("Bo", () -> boxOffice.exchange(2, 1));
  }

  @RaceTest
  void theLastTicketIsIssuedOnce(Race race) {
    race.actor("Ada", () -> boxOffice.issueTicket(1, "Ada", 1));
    race.actor("Bo", () -> boxOffice.issueTicket(1, "Bo", 1));
  }

  @RaceTest
  void ticketsGetDifferentIds(Race race) {
    race.actor("Ada", () -> boxOffice.issueTicket(1, "Ada", 1));
    race.actor("Bo", () -> boxOffice.issueTicket(2, "Bo", 1));
  }

  @RaceTest
  void aVersionRejectsOnlyTheLaterRedemption(Race race) throws Exception {
    race.setUp(db -> db.execute("INSERT INTO voucher VALUES (1, 0, 50)"));
    Actor<Void> ada =
        race.actor("Ada", () -> boxOffice.redeem(1, 10))
            .mayFailWith(OptimisticLockingFailureException.class);
    Actor<Void> bo =
        race.actor("Bo", () -> boxOffice.redeem(1, 20))
            .mayFailWith(OptimisticLockingFailureException.class);
    race.check(db -> assertThat(ada.succeeded() || bo.succeeded()).isTrue());
  }
}
