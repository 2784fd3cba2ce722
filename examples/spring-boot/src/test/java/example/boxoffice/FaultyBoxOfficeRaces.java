package example.boxoffice;

import lockstep.race.Race;
import lockstep.race.RaceTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.TestPropertySource;

/** These races fail. To see their timelines, run {@code mvn test -Dtest=FaultyBoxOfficeRaces}. */
@SpringBootTest
class FaultyBoxOfficeRaces {
  @Autowired FaultyBoxOffice boxOffice;

  @BeforeEach
  void insertConcerts(Race race) throws Exception {
    race.setUp(db -> db.execute("INSERT INTO concert VALUES (1, 100), (2, 100)"));
    race.checkSerializable();
  }

  @RaceTest
  void twoSales(Race race) {
    race.actor("Ada", () -> boxOffice.sell(1, 2));
    race.actor("Bo", () -> boxOffice.sell(1, 3));
  }

  @RaceTest
  void synchronizedSales(Race race) {
    race.actor("Ada", () -> boxOffice.sellSynchronized(1, 2));
    race.actor("Bo", () -> boxOffice.sellSynchronized(1, 3));
  }

  @RaceTest
  void selfInvocation(Race race) {
    race.actor("Ada", () -> boxOffice.sellThroughOwnMethod(1, 2));
    race.actor("Bo", () -> boxOffice.sellThroughOwnMethod(1, 3));
  }

  @RaceTest
  void oppositeExchanges(Race race) {
    race.actor("Ada", () -> boxOffice.exchange(1, 2));
    race.actor("Bo", () -> boxOffice.exchange(2, 1));
  }

  @RaceTest
  void lastTicket(Race race) {
    race.actor("Ada", () -> boxOffice.issueTicket(1, "Ada", 1));
    race.actor("Bo", () -> boxOffice.issueTicket(1, "Bo", 1));
  }

  @Nested
  @TestPropertySource(properties = "spring.datasource.hikari.maximum-pool-size=1")
  class PoolOfOne {
    @Autowired FaultyBoxOffice pooledOffice;

    @RaceTest
    void auditedSale(Race race) {
      race.actor("Ada", () -> pooledOffice.sellAndAudit(1, 2));
    }
  }
}
