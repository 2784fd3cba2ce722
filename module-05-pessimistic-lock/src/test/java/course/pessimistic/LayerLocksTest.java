package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockAssertions.assertMutualExclusion;
import static course.pessimistic.LockAssertions.assertThrowsException;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.BUILDINGS;
import static course.pessimistic.LockFixtures.CAROL;
import static course.pessimistic.LockFixtures.MILL;
import static course.pessimistic.LockFixtures.PARCELS;
import static course.pessimistic.LockFixtures.ROADS;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockManager;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import course.pessimistic.map.FeatureService;
import course.pessimistic.map.Layer;
import course.pessimistic.map.LayerLocks;
import course.pessimistic.map.MapData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class LayerLocksTest {
  private static final Area BASE_AREA = new Area(10, 10, 20, 20);
  private static final Area DISJOINT_AREA = new Area(40, 0, 50, 5);

  private final List<Long> allLayers = List.of(PARCELS, BUILDINGS, ROADS);

  @Check(step = 1, name = "overlapping areas conflict")
  void overlappingAreasConflict(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    layers.lockArea(ALICE, BUILDINGS, BASE_AREA, EXCLUSIVE);

    for (Area area :
        List.of(
            new Area(15, 15, 25, 25),
            new Area(5, 5, 11, 11),
            BASE_AREA,
            new Area(12, 12, 18, 18),
            new Area(0, 0, 30, 30),
            new Area(14, 0, 16, 30),
            new Area(0, 14, 30, 16))) {
      assertDenied(
          ALICE,
          () -> layers.lockArea(BOB, BUILDINGS, area, EXCLUSIVE),
          "Alice holds %s and Bob got %s, so both can edit a building that lies in both."
              .formatted(BASE_AREA, area));
    }
  }

  @Check(step = 1, name = "areas that are disjoint, or only touch, do not conflict")
  void disjointOrTouchingAreasDoNotConflict(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    layers.lockArea(ALICE, BUILDINGS, BASE_AREA, EXCLUSIVE);

    for (Area area :
        List.of(
            new Area(10, 25, 20, 30),
            new Area(25, 10, 30, 20),
            new Area(25, 25, 30, 30),
            new Area(20, 10, 25, 20),
            new Area(5, 10, 10, 20),
            new Area(10, 20, 20, 25),
            new Area(10, 5, 20, 10),
            new Area(20, 20, 25, 25))) {
      assertGranted(
          () -> layers.lockArea(BOB, BUILDINGS, area, EXCLUSIVE),
          "Alice's %s does not overlap %s, yet Bob cannot work there.".formatted(BASE_AREA, area));
    }
  }

  @Check(step = 1, name = "a whole layer and an area of it conflict, whichever comes first")
  void layerLockConflictsWithAreaLock(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    layers.lockLayer(ALICE, BUILDINGS, EXCLUSIVE);
    layers.lockArea(ALICE, PARCELS, BASE_AREA, SHARED);

    assertDenied(
        ALICE,
        () -> layers.lockArea(BOB, BUILDINGS, BASE_AREA, SHARED),
        "Bob got an area of a layer that Alice holds whole.");
    assertDenied(
        ALICE,
        () -> layers.lockLayer(BOB, PARCELS, EXCLUSIVE),
        "Bob got a whole layer in which Alice holds an area.");
  }

  @Check(step = 1, name = "shared locks do not conflict, nor do locks on different layers")
  void sharedLocksAndOtherLayersDoNotConflict(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    layers.lockArea(ALICE, BUILDINGS, BASE_AREA, SHARED);

    assertGranted(
        () -> layers.lockArea(BOB, BUILDINGS, BASE_AREA, SHARED),
        "Bob cannot share an area that Alice only shares.");
    assertGranted(
        () -> layers.lockLayer(CAROL, BUILDINGS, SHARED),
        "Carol cannot share a layer in which others only share areas.");
    assertGranted(
        () -> layers.lockArea(BOB, PARCELS, BASE_AREA, EXCLUSIVE),
        "Bob cannot lock Parcels because of locks on Buildings.");
  }

  @Check(step = 1, name = "a process can hold several areas")
  void processCanHoldSeveralAreas(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    layers.lockArea(ALICE, BUILDINGS, BASE_AREA, EXCLUSIVE);
    layers.lockArea(ALICE, BUILDINGS, DISJOINT_AREA, EXCLUSIVE);

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Alice locked two areas, but others can edit in one of them.",
        createAreaLock(ALICE, BUILDINGS, BASE_AREA),
        createAreaLock(ALICE, BUILDINGS, DISJOINT_AREA));
  }

  @Check(step = 1, name = "two processes that lock crossing areas do not both get them")
  void crossingAreas(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(LockFixtures::insertProcesses);
    assertMutualExclusion(
        race,
        (database, process) ->
            new LayerLocks(LockFixtures.createLocks(database))
                .lockArea(
                    process,
                    BUILDINGS,
                    process == ALICE ? new Area(14, 0, 16, 30) : new Area(0, 14, 30, 16),
                    EXCLUSIVE),
        "Alice and Bob both hold the intersection of their areas.");
  }

  @Check(
      step = 2,
      name = "if the last layer is denied, the work does not run and no layer stays locked")
  void deniedLayerSkipsWorkAndReleasesOthers(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    LockFixtures.insertLocks(db, createAreaLock(BOB, ROADS, BASE_AREA).as(SHARED));

    assertDenied(
        BOB,
        () ->
            layers.withAll(
                ALICE, allLayers, () -> fail("The validation ran while Bob holds part of Roads.")),
        "Alice is not told that her validation never ran.");

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Alice was denied, yet others cannot edit the layers that she acquired first.",
        createAreaLock(BOB, ROADS, BASE_AREA).as(SHARED));
  }

  @Check(step = 2, name = "the work runs once, with every layer held, and then they are free")
  void holdsEveryLayerDuringWork(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    List<Lock> locksDuringWork = new ArrayList<>();

    layers.withAll(ALICE, allLayers, () -> locksDuringWork.addAll(LockFixtures.findLocks(db)));

    LockAssertions.assertLocks(
        locksDuringWork,
        "Others could edit during the validation, or it did not run exactly once.",
        createLayerLock(PARCELS),
        createLayerLock(BUILDINGS),
        createLayerLock(ROADS));
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db), "The validation is over, and still nobody else can edit.");
  }

  @Check(step = 2, name = "work that throws leaves no layer locked")
  void releasesLayersWhenWorkThrows(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);

    LockAssertions.assertThrowsException(
        SQLException.class,
        () ->
            layers.withAll(
                ALICE,
                allLayers,
                () -> {
                  throw new SQLException("The disk is full");
                }),
        "Alice is not told that her validation failed.");
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db), "The validation failed, and now nobody else can edit.");

    LockAssertions.assertThrowsException(
        IllegalStateException.class,
        () ->
            layers.withAll(
                ALICE,
                allLayers,
                () -> {
                  throw new IllegalStateException("A bug");
                }),
        "Alice is not told that her validation failed.");
    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "The validation threw a runtime exception, and now nobody else can edit.");
  }

  @Check(step = 2, name = "the process's earlier locks are unchanged afterwards")
  void restoresEarlierLocksAfterWork(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    Lock[] locksBefore = {
      createLayerLock(PARCELS).as(SHARED),
      createLayerLock(BUILDINGS),
      createAreaLock(ALICE, ROADS, BASE_AREA)
    };
    LockFixtures.insertLocks(db, locksBefore);

    assertGranted(
        () -> layers.withAll(ALICE, allLayers, () -> {}),
        "Alice's own locks keep her from validating.");

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "Validating changed the locks that Alice was working under.",
        locksBefore);
  }

  @Check(step = 2, name = "a denial leaves the process's earlier locks unchanged")
  void restoresEarlierLocksAfterDenial(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    Lock[] locksBefore = {
      createLayerLock(PARCELS).as(SHARED),
      createAreaLock(BOB, BUILDINGS, BASE_AREA),
      createLayerLock(ROADS).as(SHARED)
    };
    LockFixtures.insertLocks(db, locksBefore);

    assertDenied(
        BOB,
        () -> layers.withAll(ALICE, allLayers, () -> {}),
        "Alice validated while Bob holds part of Buildings.");

    LockAssertions.assertLocks(
        LockFixtures.findLocks(db),
        "The denied request changed the locks that Alice was working under.",
        locksBefore);
  }

  @Check(step = 2, name = "a validation races with an edit")
  void validationMeetsEdit(Race race) throws Exception {
    race.setUp(LockFixtures::insertMap);
    MethodLevelScheduling scheduling = new MethodLevelScheduling(race);
    MapData data = new MapData(scheduling.createDataSource());
    Lock bobsLock = createAreaLock(BOB, BUILDINGS, new Area(10, 10, 40, 20));
    race.actor(
            "Alice",
            () ->
                new FeatureService(scheduling.createLocks(), data)
                    .validateTopology(ALICE, PARCELS, BUILDINGS))
        .mayThrow(LockedException.class);
    Actor<Void> bob =
        race.actor(
                "Bob",
                () -> {
                  scheduling.createLocks().acquire(bobsLock);
                  data.reshape(MILL, "Mill", new Area(16, 12, 24, 18));
                  scheduling.createLocks().release(bobsLock);
                })
            .mayThrow(LockedException.class);

    race.check(
        db -> {
          boolean valid =
              new MapData(db.dataSource()).layer(BUILDINGS).topology() == Layer.Topology.VALID;
          assertThat(valid && bob.succeeded())
              .withFailMessage("The map is marked valid, but Bob's mill stands across a boundary.")
              .isFalse();
        });
  }

  @Check(step = 2, name = "two validations in opposite orders leave nothing locked")
  void oppositeOrders(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(LockFixtures::insertProcesses);
    LayerLocks layers = new LayerLocks(new MethodLevelScheduling(race).createLocks());
    LockAssertions.addRequestActor(
        race,
        ALICE,
        (database, process) -> layers.withAll(process, List.of(PARCELS, BUILDINGS), () -> {}));
    LockAssertions.addRequestActor(
        race,
        BOB,
        (database, process) -> layers.withAll(process, List.of(BUILDINGS, PARCELS), () -> {}));

    race.check(
        db ->
            LockAssertions.assertLocks(
                LockFixtures.findLocks(db),
                "Both have finished, and nobody can ever validate again."));
  }

  @Check(step = 2, name = "a reader's validation races with a writer")
  void validationKeepsSharedLockThroughout(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(db -> createLayerLocks(db).lockLayer(ALICE, PARCELS, SHARED));
    LayerLocks layers = new LayerLocks(new MethodLevelScheduling(race).createLocks());
    LockAssertions.assertHolderKeepsLock(
        race,
        (database, process) -> layers.withAll(process, List.of(PARCELS), () -> {}),
        (database, process) -> layers.lockLayer(process, PARCELS, EXCLUSIVE),
        "Bob can edit the layer that Alice is reading: her validation released her shared lock for a moment.");
  }

  @Check(step = 2, name = "a database failure on a later layer restores the earlier ones")
  void failedAcquireRestoresEarlierLayers(Database db) throws Exception {
    createLayerLocks(db).lockLayer(ALICE, PARCELS, SHARED);
    LockManager manager =
        (requested, overlaps) -> {
          if (LockFixtures.findLocks(db).stream().filter(lock -> lock.mode() == EXCLUSIVE).count()
              == 2) {
            throw new SQLException("The connection was lost", "08006");
          }
          LockFixtures.createLocks(db.dataSource()).acquire(requested, overlaps);
        };
    LayerLocks layers = new LayerLocks(new Locks(db.dataSource(), manager));

    assertThrowsException(
        SQLException.class,
        () ->
            layers.withAll(
                ALICE, allLayers, () -> fail("The validation ran without all of its locks.")),
        "Alice is not told that her validation never ran.");

    assertLocks(
        LockFixtures.findLocks(db),
        "The request for the third layer failed, and Alice's locks are not as they were.",
        createLayerLock(PARCELS).as(SHARED));
  }

  private static LayerLocks createLayerLocks(Database db) throws SQLException {
    LockFixtures.insertProcesses(db);
    return new LayerLocks(LockFixtures.createLocks(db.dataSource()));
  }

  private static Lock createAreaLock(long processId, long layerId, Area area) {
    return new Lock(processId, LockKind.LAYER, layerId, EXCLUSIVE, Optional.of(area));
  }

  private static Lock createLayerLock(long layerId) {
    return new Lock(ALICE, LockKind.LAYER, layerId, EXCLUSIVE);
  }
}
