package course.shop;

import static org.assertj.core.api.Assertions.assertThat;

import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;

@Exercise
class TillTest {
  @Check(step = 1, name = "two sales at once both count")
  void twoSales(Race race) throws Exception {
    race.actor("user A", () -> new Till().sell(race.dataSource(), new Item(7, 3)));
    race.actor("user B", () -> new Till().sell(race.dataSource(), new Item(5, 1)));
    race.check(db -> assertThat(db.value(Integer.class, "SELECT cash FROM till")).isEqualTo(126));
  }
}
