package example.boxoffice;

import lockstep.race.Race;
import lockstep.race.RaceTest;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest(properties = "spring.datasource.hikari.maximum-pool-size=1")
class PoolOfOneTest {
  @Autowired FixedBoxOffice boxOffice;

  @BeforeEach
  void insertConcerts(Race race) throws Exception {
    race.setUp(db -> db.execute("INSERT INTO concert VALUES (1, 100), (2, 100)"));
    race.checkSerializable();
  }

  @RaceTest
  void oneConnectionIsEnough(Race race) {
    race.actor("Ada", () -> boxOffice.sell(1, 2));
    race.actor("Bo", () -> boxOffice.sell(1, 3));
  }
}
