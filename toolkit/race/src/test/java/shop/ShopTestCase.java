package shop;

import static org.assertj.core.api.Assertions.assertThat;

import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.RaceTest;

class ShopTestCase {
  @RaceTest
  void theLastLampIsSoldOnce(Race race) throws Exception {
    race.setUp(db -> db.execute("INSERT INTO stock VALUES ('lamp', 1)"));
    Shop shop = new Shop(race.dataSource());

    Actor<Boolean> ada = race.actor("Ada", () -> shop.buy("lamp"));
    Actor<Boolean> bo = race.actor("Bo", () -> shop.buy("lamp"));

    race.check(
        db ->
            assertThat(ada.result())
                .withFailMessage("One lamp must go to exactly one customer.")
                .isNotEqualTo(bo.result()));
  }
}
