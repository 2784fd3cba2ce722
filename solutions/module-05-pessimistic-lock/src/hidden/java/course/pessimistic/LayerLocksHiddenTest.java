package course.pessimistic;

import static course.pessimistic.LockAssertions.assertDenied;
import static course.pessimistic.LockAssertions.assertGranted;
import static course.pessimistic.LockAssertions.assertLocks;
import static course.pessimistic.LockAssertions.assertMutualExclusion;
import static course.pessimistic.LockAssertions.assertThrowsException;
import static course.pessimistic.LockFixtures.ALICE;
import static course.pessimistic.LockFixtures.BOB;
import static course.pessimistic.LockFixtures.BUILDINGS;
import static course.pessimistic.LockFixtures.PARCELS;
import static course.pessimistic.LockFixtures.ROADS;
import static course.pessimistic.locks.Mode.EXCLUSIVE;
import static course.pessimistic.locks.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import course.pessimistic.locks.Area;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Mode;
import course.pessimistic.map.LayerLocks;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class LayerLocksHiddenTest {
  @Check(step = 1, name = "areas far outside the sample map conflict in the same way")
  void areasOutsideSampleMapConflict(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    layers.lockArea(ALICE, ROADS, new Area(-9_000, -500, -1_000, -400), SHARED);

    assertDenied(
        ALICE,
        () -> layers.lockArea(BOB, ROADS, new Area(-5_001, -7_000, -5_000, 7_000), EXCLUSIVE),
        "Bob got a strip that crosses Alice's.");
    assertGranted(
        () -> layers.lockArea(BOB, ROADS, new Area(-1_000, -7_000, 3_000, 7_000), EXCLUSIVE),
        "Bob cannot have an area that only touches Alice's.");
  }

  @Check(
      step = 1,
      name = "areas conflict in every relative position in which their interiors intersect")
  void comparesEveryRelativePosition(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    Area held = new Area(2, 12, 5, 15);
    layers.lockArea(ALICE, ROADS, held, EXCLUSIVE);
    // The ranges are before, touching, crossing, equal to, inside, around and after 2 to 5.
    int[][] ranges = {{0, 1}, {0, 2}, {0, 3}, {2, 5}, {3, 4}, {0, 7}, {4, 7}, {5, 7}, {6, 7}};
    for (int xIndex = 0; xIndex < ranges.length; xIndex++) {
      for (int yIndex = 0; yIndex < ranges.length; yIndex++) {
        Area area =
            new Area(
                ranges[xIndex][0],
                ranges[yIndex][0] + 10,
                ranges[xIndex][1],
                ranges[yIndex][1] + 10);
        LockAssertions.LockOperation request = () -> layers.lockArea(BOB, ROADS, area, SHARED);
        if (Math.min(xIndex, yIndex) >= 2 && Math.max(xIndex, yIndex) <= 6) {
          assertDenied(
              ALICE,
              request,
              "Alice holds %s, and Bob got the overlapping %s.".formatted(held, area));
        } else {
          assertGranted(
              request, "Alice's %s does not overlap %s, yet Bob is denied.".formatted(held, area));
        }
      }
    }
  }

  @Check(step = 1, name = "very large coordinates do not overflow")
  void largeCoordinatesDoNotOverflow(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    int far = 2_000_000_000;
    Area square = new Area(far, far, far + 65_536, far + 65_536);
    layers.lockArea(ALICE, ROADS, square, EXCLUSIVE);

    for (Area area : List.of(square, new Area(0, 0, far + 1, far + 1))) {
      assertDenied(
          ALICE,
          () -> layers.lockArea(BOB, ROADS, area, SHARED),
          "Alice holds %s, and Bob got the overlapping %s.".formatted(square, area));
    }
    assertGranted(
        () -> layers.lockArea(BOB, ROADS, square.movedTo(-far, -far), SHARED),
        "Bob cannot have an area that is far from Alice's.");
  }

  @Check(step = 1, name = "an area conflicts with a shared layer, and a denial keeps earlier areas")
  void sharedLayerDeniesExclusiveArea(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    Area area = new Area(-900, -900, -800, -800);
    layers.lockLayer(ALICE, ROADS, SHARED);
    assertGranted(
        () -> layers.lockArea(BOB, ROADS, area, SHARED),
        "Bob cannot share an area of a layer that Alice only shares.");

    assertDenied(
        ALICE,
        () -> layers.lockArea(BOB, ROADS, area, EXCLUSIVE),
        "Bob can edit an area of the layer that Alice is reading.");

    assertLocks(
        LockFixtures.findLocks(db),
        "Bob's denied request changed the locks.",
        createLayerLock(ROADS, SHARED),
        new Lock(BOB, LockKind.LAYER, ROADS, SHARED, Optional.of(area)));
  }

  @Check(step = 1, name = "a request for an area races with one for its layer")
  void areaRacesWithLayer(Race race) throws Exception {
    race.schema(PartialSchemas.LOCKS);
    race.setUp(LockFixtures::insertProcesses);
    LayerLocks layers = new LayerLocks(new MethodLevelScheduling(race).createLocks());
    assertMutualExclusion(
        race,
        (database, process) -> {
          if (process == ALICE) {
            layers.lockArea(process, ROADS, new Area(0, 0, 5, 5), EXCLUSIVE);
          } else {
            layers.lockLayer(process, ROADS, EXCLUSIVE);
          }
        },
        "Alice holds an area of the layer that Bob holds whole.");
  }

  @Check(step = 2, name = "the work runs once for no layers, for a repeated layer and for many")
  void acceptsEmptyRepeatedAndLongLists(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    layers.lockLayer(ALICE, ROADS, SHARED);
    for (List<Long> layerIds :
        List.of(
            List.<Long>of(),
            List.of(PARCELS, ROADS, PARCELS, ROADS),
            LongStream.range(280, 320).boxed().toList())) {
      List<List<Lock>> locksByRun = new ArrayList<>();

      layers.withAll(ALICE, layerIds, () -> locksByRun.add(LockFixtures.findLocks(db)));

      assertThat(locksByRun)
          .withFailMessage("The work for the layers %s ran %s times.", layerIds, locksByRun.size())
          .hasSize(1);
      assertThat(layerIds)
          .withFailMessage("Others could edit one of the layers %s during the work.", layerIds)
          .allMatch(layerId -> locksByRun.getFirst().contains(createLayerLock(layerId, EXCLUSIVE)));
      assertLocks(
          LockFixtures.findLocks(db),
          "The work for the layers " + layerIds + " changed Alice's locks.",
          createLayerLock(ROADS, SHARED));
    }
  }

  @Check(step = 2, name = "work that throws an Error leaves every earlier lock as it was")
  void restoresEarlierLocksAfterError(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    Lock[] locksBefore = {
      createLayerLock(PARCELS, SHARED),
      createLayerLock(BUILDINGS, EXCLUSIVE),
      createLayerLock(ROADS + 1, EXCLUSIVE),
      new Lock(ALICE, LockKind.LAYER, ROADS, SHARED, Optional.of(new Area(0, 0, 5, 5))),
      new Lock(ALICE, LockKind.TABLE, ROADS, SHARED)
    };
    LockFixtures.insertLocks(db, locksBefore);
    Error error = new StackOverflowError("A bug in the validation");

    assertThat(
            catchThrowable(
                () ->
                    layers.withAll(
                        ALICE,
                        List.of(PARCELS, BUILDINGS, ROADS),
                        () -> {
                          throw error;
                        })))
        .withFailMessage("Alice is not told why her validation failed.")
        .isSameAs(error);

    assertLocks(
        LockFixtures.findLocks(db),
        "The failed validation changed the locks that Alice was working under.",
        locksBefore);
  }

  @Check(step = 2, name = "one object serves other calls while the work runs")
  void callsDoNotShareState(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    layers.lockLayer(ALICE, PARCELS, SHARED);

    layers.withAll(
        ALICE,
        List.of(PARCELS, BUILDINGS),
        () -> {
          try {
            layers.withAll(BOB, List.of(ROADS), () -> {});
            layers.withAll(ALICE, List.of(BUILDINGS), () -> {});
          } catch (LockedException e) {
            throw new AssertionError(
                "A validation was denied although no other process holds its layers.", e);
          }
          assertLocks(
              LockFixtures.findLocks(db),
              "Two other calls changed the locks of a validation that is still running.",
              createLayerLock(PARCELS, EXCLUSIVE),
              createLayerLock(BUILDINGS, EXCLUSIVE));
        });

    assertLocks(
        LockFixtures.findLocks(db),
        "Alice's locks were not restored after other calls had used the same LayerLocks object.",
        createLayerLock(PARCELS, SHARED));
  }

  @Check(step = 2, name = "a denial keeps the exclusive locks that the process had")
  void denialKeepsExclusiveLocks(Database db) throws Exception {
    LayerLocks layers = createLayerLocks(db);
    Lock[] locksBefore = {
      createLayerLock(PARCELS, EXCLUSIVE),
      createLayerLock(BUILDINGS, SHARED),
      new Lock(BOB, LockKind.LAYER, BUILDINGS, SHARED),
      createLayerLock(ROADS, EXCLUSIVE)
    };
    LockFixtures.insertLocks(db, locksBefore);

    assertDenied(
        BOB,
        () -> layers.withAll(ALICE, List.of(PARCELS, BUILDINGS, ROADS), () -> {}),
        "Alice validated while Bob is reading Buildings.");

    assertLocks(
        LockFixtures.findLocks(db),
        "The denied request changed the locks that Alice was working under.",
        locksBefore);
  }

  @Check(step = 2, name = "a release that fails throws")
  void failedReleaseIsReported(Database db) throws Exception {
    LockFixtures.insertProcesses(db);
    AtomicBoolean failing = new AtomicBoolean();
    LayerLocks layers =
        new LayerLocks(
            LockFixtures.createLocks(LockFixtures.createSwitchableDataSource(db, failing)));

    assertThrowsException(
        SQLException.class,
        () -> layers.withAll(ALICE, List.of(ROADS), () -> failing.set(true)),
        "Alice is not told that she still excludes everyone from the layer.");
  }

  private static LayerLocks createLayerLocks(Database db) throws SQLException {
    LockFixtures.insertProcesses(db);
    return new LayerLocks(LockFixtures.createLocks(db.dataSource()));
  }

  private static Lock createLayerLock(long layerId, Mode mode) {
    return new Lock(ALICE, LockKind.LAYER, layerId, mode);
  }
}
