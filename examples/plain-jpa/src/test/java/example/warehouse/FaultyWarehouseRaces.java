package example.warehouse;

import lockstep.race.Race;
import lockstep.race.RaceTest;
import org.junit.jupiter.api.BeforeEach;

/** These races fail. To see their timelines, run {@code mvn test -Dtest=FaultyWarehouseRaces}. */
class FaultyWarehouseRaces {
  private FaultyWarehouse warehouse;

  @BeforeEach
  void startWarehouse(Race race) throws Exception {
    warehouse = new FaultyWarehouse(race.startOnce(WarehouseUnit::createWithTables));
    race.setUp(db -> db.execute("INSERT INTO shelf (id, quantity) VALUES (1, 10), (2, 10)"));
  }

  @RaceTest
  void twoDeliveries(Race race) {
    race.actor("Ada", () -> warehouse.receive(1, 5));
    race.actor("Bo", () -> warehouse.receive(1, 7));
    race.checkSerializable();
  }

  @RaceTest
  void oppositeMoves(Race race) {
    race.actor("Ada", () -> warehouse.moveOne(1, 2));
    race.actor("Bo", () -> warehouse.moveOne(2, 1));
  }

  @RaceTest
  void poolOfOne(Race race) throws Exception {
    FaultyWarehouse pooled = new FaultyWarehouse(SingleConnectionPool.startHibernate(race));
    race.actor("Ada", () -> pooled.receiveAndRecord(1, 5));
  }
}
