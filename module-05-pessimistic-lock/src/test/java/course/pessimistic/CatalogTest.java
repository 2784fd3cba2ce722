package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockAssertions.assertThrowsException;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.BUILDINGS;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.LockFixtures.MILL;
import static course.pessimistic.LockFixtures.PARCELS;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Mode;
import course.pessimistic.map.Catalog;
import course.pessimistic.map.MapData;
import course.pessimistic.map.NotOwnerException;
import course.pessimistic.map.Unit;
import java.sql.SQLException;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class CatalogTest {

  @Check(step = 1, name = "a table that someone has open cannot be altered")
  void openTableCannotBeAltered(Database db) throws Exception {
    Catalog catalog = createCatalog(db);
    catalog.open(BOB, BUILDINGS);

    assertDenied(
        BOB,
        () -> catalog.alter(ALICE, "alice", BUILDINGS, Unit.CENTIMETRES),
        "Bob has cached the unit as metres and Alice changed it, so he sees a mill 1200 m high.");
    assertThat(getMillHeight(db))
        .withFailMessage("Alice was denied, but the heights were still converted.")
        .isEqualTo(12);
  }

  @Check(
      step = 1,
      name = "many can open a table, and its owner can alter it once the others have closed it")
  void ownerAltersAfterOthersClose(Database db) throws Exception {
    Catalog catalog = createCatalog(db);
    catalog.open(ALICE, BUILDINGS);
    assertGranted(
        () -> catalog.open(BOB, BUILDINGS), "Bob cannot open a table because Alice has it open.");
    catalog.open(BOB, PARCELS);
    catalog.close(BOB, BUILDINGS);

    assertGranted(
        () -> catalog.alter(ALICE, "alice", BUILDINGS, Unit.CENTIMETRES),
        "Bob has closed the table, and its owner still cannot alter it.");

    assertThat(getMillHeight(db))
        .withFailMessage(
            "Alice's alteration was accepted, but the 12 m mill is not stored as 1200.")
        .isEqualTo(1200);
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Alice has not closed the table that she altered, nor Bob his other table. Each"
            + " needs its lock, and no other lock may remain.",
        new Lock(ALICE, LockKind.TABLE, BUILDINGS, EXCLUSIVE),
        new Lock(BOB, LockKind.TABLE, PARCELS, SHARED));
  }

  @Check(step = 1, name = "an altered table opens for others once its owner has closed it")
  void alteredTableOpensAfterOwnerCloses(Database db) throws Exception {
    Catalog catalog = createCatalog(db);
    catalog.alter(ALICE, "alice", BUILDINGS, Unit.CENTIMETRES);

    assertDenied(
        ALICE,
        () -> catalog.open(BOB, BUILDINGS),
        "Bob opened a table that Alice is still altering.");
    catalog.close(ALICE, BUILDINGS);

    assertGranted(
        () ->
            assertThat(catalog.open(BOB, BUILDINGS).unit())
                .withFailMessage("Bob has cached a unit that is not the table's.")
                .isEqualTo(Unit.CENTIMETRES),
        "Alice has closed the table, and Bob still cannot open it.");
  }

  @Check(step = 1, name = "only the owner can alter a table")
  void onlyOwnerCanAlter(Database db) throws Exception {
    Catalog catalog = createCatalog(db);

    LockAssertions.assertThrowsException(
        NotOwnerException.class,
        () -> catalog.alter(BOB, "bob", BUILDINGS, Unit.CENTIMETRES),
        "Bob altered a table that belongs to Alice.");

    assertThat(getMillHeight(db))
        .withFailMessage("Bob was denied, but the heights were still converted.")
        .isEqualTo(12);
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Bob was denied, yet his lock excludes everyone from Alice's table.");
  }

  @Check(step = 1, name = "an open races with an alter")
  void openMeetsAlter(Race race) throws Exception {
    race.setUp(LockFixtures::insertMap);
    Catalog catalog = createCatalog(new MethodLevelScheduling(race));
    race.actor(
            "Alice",
            () -> {
              catalog.alter(ALICE, "alice", BUILDINGS, Unit.CENTIMETRES);
              catalog.close(ALICE, BUILDINGS);
            })
        .mayThrow(LockedException.class);
    Actor<String> bob =
        race.actor("Bob", () -> catalog.open(BOB, BUILDINGS).unit().name())
            .mayThrow(LockedException.class);

    race.check(
        db -> {
          String stored = new MapData(db.dataSource()).layer(BUILDINGS).unit().name();
          if (bob.succeeded()) {
            assertThat(bob.result())
                .withFailMessage(
                    "Bob has cached %s, but the table is in %s. Every height that he writes will be"
                        + " wrong.",
                    bob.result(), stored)
                .isEqualTo(stored);
          }
        });
  }

  @Check(step = 1, name = "a rejected alteration leaves the table open")
  void rejectedAlterKeepsSharedLock(Database db) throws Exception {
    Catalog catalog = createCatalog(db);
    catalog.open(BOB, BUILDINGS);

    assertThrowsException(
        NotOwnerException.class,
        () -> catalog.alter(BOB, "bob", BUILDINGS, Unit.CENTIMETRES),
        "Bob altered a table that belongs to Alice.");
    catalog.open(ALICE, BUILDINGS);
    assertDenied(
        BOB,
        () -> catalog.alter(ALICE, "alice", BUILDINGS, Unit.CENTIMETRES),
        "Bob still has the unit cached, but lost his shared lock when his alteration was rejected, so Alice changed it.");

    assertLocks(
        LockFixtures.findLocks(db),
        "A rejected alteration changed a lock, but both users still rely on the cached unit.",
        createTableLock(ALICE, SHARED),
        createTableLock(BOB, SHARED));
  }

  @Check(step = 1, name = "another process of the owner prevents an alteration too")
  void otherProcessOfOwnerPreventsAlter(Database db) throws Exception {
    Catalog catalog = createCatalog(db);
    db.execute("UPDATE processes SET user_name = 'alice' WHERE id = ?", CAROL);
    catalog.open(CAROL, BUILDINGS);

    for (Unit unit : Unit.values()) {
      assertDenied(
          CAROL,
          () -> catalog.alter(ALICE, "alice", BUILDINGS, unit),
          "Alice's other window has the table open, yet her alteration to "
              + unit
              + " was accepted.");
    }
  }

  @Check(step = 1, name = "the owner keeps the exclusive lock until she closes the table")
  void ownerKeepsExclusiveLockUntilClose(Database db) throws Exception {
    Catalog catalog = createCatalog(db);
    catalog.alter(ALICE, "alice", BUILDINGS, Unit.CENTIMETRES);

    assertThat(catalog.open(ALICE, BUILDINGS).unit())
        .withFailMessage("Alice is not shown the unit that she stored.")
        .isEqualTo(Unit.CENTIMETRES);
    catalog.close(BOB, BUILDINGS);
    catalog.close(ALICE, PARCELS);
    assertLocks(
        LockFixtures.findLocks(db),
        "Alice lost her exclusive lock, although she has not closed the table that she altered.",
        createTableLock(ALICE, EXCLUSIVE));

    catalog.alter(ALICE, "alice", BUILDINGS, Unit.METRES);
    assertThat(getMillHeight(db))
        .withFailMessage("Alice's second alteration was accepted, but not stored.")
        .isEqualTo(12);
  }

  @Check(step = 1, name = "an open or an alteration that fails leaves the table open")
  void failureKeepsEarlierLock(Database db) throws Exception {
    createCatalog(db).open(ALICE, BUILDINGS);
    for (String failingSql : List.of("SELECT", "UPDATE")) {
      Catalog catalog =
          new Catalog(
              LockFixtures.createLocks(db.dataSource()),
              new MapData(LockFixtures.createFailingDataSource(failingSql, db)));

      assertThrowsException(
          SQLException.class,
          () -> {
            catalog.open(ALICE, BUILDINGS);
            catalog.alter(ALICE, "alice", BUILDINGS, Unit.CENTIMETRES);
          },
          "The database failed, and Alice is not told.");

      assertThat(LockFixtures.findLocks(db))
          .withFailMessage(
              "Alice still has the unit cached, but lost her lock when the database failed.")
          .isNotEmpty();
    }
  }

  @Check(step = 1, name = "two alterations race")
  void twoAlterations(Race race) throws Exception {
    race.setUp(LockFixtures::insertMap);
    Catalog catalog = createCatalog(new MethodLevelScheduling(race));
    race.actor(
            "Alice's first window",
            () -> {
              catalog.alter(ALICE, "alice", BUILDINGS, Unit.CENTIMETRES);
              catalog.close(ALICE, BUILDINGS);
            })
        .mayThrow(LockedException.class);
    Actor<Void> second =
        race.actor(
                "Alice's second window",
                () -> catalog.alter(CAROL, "alice", BUILDINGS, Unit.METRES))
            .mayThrow(LockedException.class);

    race.check(
        db ->
            assertThat(second.succeeded() && getMillHeight(db) != 12)
                .withFailMessage(
                    "The second window holds the lock and has stored METRES, but the table is in CENTIMETRES.")
                .isFalse());
  }

  @Check(step = 1, name = "a reader's own requests race with an alteration")
  void readerKeepsLockDuringOwnRequests(Race race) throws Exception {
    race.setUp(db -> createCatalog(db).open(ALICE, BUILDINGS));
    Catalog catalog = createCatalog(new MethodLevelScheduling(race));
    race.actor(
            "Alice's first window",
            () -> {
              catalog.open(ALICE, BUILDINGS);
              catalog.alter(ALICE, "alice", BUILDINGS, Unit.METRES);
            })
        .mayThrow(LockedException.class);
    Actor<Void> second =
        race.actor(
                "Alice's second window",
                () -> catalog.alter(CAROL, "alice", BUILDINGS, Unit.CENTIMETRES))
            .mayThrow(LockedException.class);

    race.check(
        db ->
            assertThat(second.succeeded())
                .withFailMessage(
                    "The unit changed although the first window never closed the table.")
                .isFalse());
  }

  private static Catalog createCatalog(Database db) throws SQLException {
    LockFixtures.insertMap(db);
    return new Catalog(LockFixtures.createLocks(db.dataSource()), new MapData(db.dataSource()));
  }

  private static int getMillHeight(Database db) throws SQLException {
    return new MapData(db.dataSource()).feature(MILL).height();
  }

  private static Catalog createCatalog(MethodLevelScheduling scheduling) {
    return new Catalog(scheduling.createLocks(), new MapData(scheduling.createDataSource()));
  }

  private static Lock createTableLock(long processId, Mode mode) {
    return new Lock(processId, LockKind.TABLE, BUILDINGS, mode);
  }
}
