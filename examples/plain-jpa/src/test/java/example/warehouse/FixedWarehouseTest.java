package example.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.OptimisticLockException;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.RaceTest;
import org.junit.jupiter.api.BeforeEach;

class FixedWarehouseTest {
  private FixedWarehouse warehouse;

  @BeforeEach
  void startWarehouse(Race race) throws Exception {
    warehouse = new FixedWarehouse(race.startOnce(WarehouseUnit::createWithTables));
    race.setUp(db -> db.execute("INSERT INTO shelf (id, quantity) VALUES (1, 10), (2, 10)"));
    race.checkSerializable();
  }

  @RaceTest
  void aLockKeepsBothDeliveries(Race race) {
    race.actor("Ada", () -> warehouse.receive(1, 5));
    race.actor("Bo", () -> warehouse.receive(1, 7));
  }

  @RaceTest
  void idsFromOneSequenceAreUniqueAcrossServers(Race race) {
    race.separateServers();
    race.actor("Ada", () -> warehouse.receive(1, 5));
    race.actor("Bo", () -> warehouse.receive(2, 7));
  }

  @RaceTest
  void oppositeMovesDoNotDeadlock(Race race) {
    race.actor("Ada", () -> warehouse.moveOne(1, 2));
    race.actor("Bo", () -> warehouse.moveOne(2, 1));
  }

  @RaceTest
  void aVersionRejectsOnlyTheLaterChange(Race race) throws Exception {
    race.setUp(
        db -> db.execute("INSERT INTO product (id, version, priceInCents) VALUES (1, 0, 99)"));
    Actor<Void> ada =
        race.actor("Ada", () -> warehouse.increasePrice(1, 10))
            .mayFailWith(OptimisticLockException.class);
    Actor<Void> bo =
        race.actor("Bo", () -> warehouse.increasePrice(1, 20))
            .mayFailWith(OptimisticLockException.class);
    race.check(db -> assertThat(ada.succeeded() || bo.succeeded()).isTrue());
  }

  @RaceTest
  void oneConnectionIsEnough(Race race) throws Exception {
    FixedWarehouse pooled = new FixedWarehouse(SingleConnectionPool.startHibernate(race));
    race.actor("Ada", () -> pooled.receive(1, 5));
    race.actor("Bo", () -> pooled.receive(1, 7));
  }
}
