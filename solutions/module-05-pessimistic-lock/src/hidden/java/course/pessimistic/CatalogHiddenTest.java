package course.pessimistic;

import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockAssertions.assertThrowsException;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.LockFixtures.PARCELS;
import static course.pessimistic.LockFixtures.ROADS;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.map.Catalog;
import course.pessimistic.map.MapData;
import course.pessimistic.map.NotOwnerException;
import course.pessimistic.map.Unit;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;

@Exercise
class CatalogHiddenTest {
  @Check(step = 1, name = "each table has its own owner")
  void checksOwnerOfEachTable(Database db) throws Exception {
    LockFixtures.insertMap(db);
    Catalog catalog = createCatalog(db);

    LockAssertions.assertThrowsException(
        NotOwnerException.class,
        () -> catalog.alter(ALICE, "alice", PARCELS, Unit.CENTIMETRES),
        "Alice altered a table that belongs to Bob.");
    assertGranted(
        () -> catalog.alter(CAROL, "carol", ROADS, Unit.CENTIMETRES),
        "Carol cannot alter her own table.");
  }

  @Check(step = 1, name = "the owner's name must match exactly, and is read for each request")
  void comparesCurrentOwnerNameExactly(Database db) throws Exception {
    LockFixtures.insertMap(db);
    Catalog catalog = createCatalog(db);
    catalog.open(CAROL, ROADS);
    db.execute("UPDATE layers SET owner_name = ? WHERE id = ?", "o'brien", ROADS);

    for (String user : List.of("carol", "O'Brien", "o'brie", "o'brien2")) {
      assertThrowsException(
          NotOwnerException.class,
          () -> catalog.alter(CAROL, user, ROADS, Unit.METRES),
          user + " altered a table that belongs to o'brien.");
    }
    // A request has its own String object, so that a comparison with == fails.
    String owner = String.join("'", "o", "brien");
    assertGranted(
        () -> catalog.alter(CAROL, owner, ROADS, Unit.CENTIMETRES),
        "The owner cannot alter the table.");
  }

  @Check(step = 1, name = "a table that is opened again has its current properties and a new lock")
  void reopenReadsCurrentProperties(Database db) throws Exception {
    LockFixtures.insertMap(db);
    Catalog catalog = createCatalog(db);
    Lock layerLock = new Lock(ALICE, LockKind.LAYER, ROADS, SHARED);
    LockFixtures.insertLocks(db, layerLock);
    catalog.open(ALICE, ROADS);
    catalog.open(ALICE, ROADS);
    Catalog otherServer = createCatalog(db);
    otherServer.close(ALICE, ROADS);
    assertGranted(
        () -> otherServer.alter(CAROL, "carol", ROADS, Unit.CENTIMETRES),
        "Alice has closed the table, and Carol still cannot alter it.");
    otherServer.close(CAROL, ROADS);

    assertThat(catalog.open(ALICE, ROADS).unit())
        .withFailMessage("Alice is shown the unit from before Carol's alteration.")
        .isEqualTo(Unit.CENTIMETRES);
    assertLocks(
        LockFixtures.findLocks(db),
        "Alice has the table open again, and never released the layer.",
        layerLock,
        new Lock(ALICE, LockKind.TABLE, ROADS, SHARED));
  }

  private static Catalog createCatalog(Database db) {
    return new Catalog(LockFixtures.createLocks(db.dataSource()), new MapData(db.dataSource()));
  }
}
