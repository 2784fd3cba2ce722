package course.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class IdGeneratorHiddenTest {
  @Check(step = 1, name = "a block can have any size")
  void supportsAnyBlockSize() throws SQLException {
    for (int blockSize : new int[] {1, 2, 8, 300}) {
      InMemoryBlockSource counters = new InMemoryBlockSource();
      IdGenerator firstGenerator = new IdGenerator(counters, blockSize, IdSpace.PER_TABLE);
      IdGenerator secondGenerator = new IdGenerator(counters, blockSize, IdSpace.PER_TABLE);
      List<Long> ids = new ArrayList<>();
      for (int i = 0; i < 2 * blockSize; i++) {
        ids.add(firstGenerator.next("locker"));
        ids.add(secondGenerator.next("locker"));
      }

      assertThat(ids)
          .withFailMessage("Two servers with blocks of %d returned an id twice: %s", blockSize, ids)
          .doesNotHaveDuplicates();
      assertThat(counters.getReservations())
          .withFailMessage(
              "%d ids fill 4 blocks of %d, but %d were reserved.",
              ids.size(), blockSize, counters.getReservations().size())
          .hasSize(4);
    }
  }

  @Check(step = 1, name = "a block can start at any id, also below the previous block")
  void supportsAnyFirstId() throws SQLException {
    List<Long> firstIds = new ArrayList<>(List.of(500L, 0L, -2L, 100L));
    IdGenerator generator =
        new IdGenerator(
            (counter, size) -> firstIds.isEmpty() ? 9000 : firstIds.removeFirst(),
            2,
            IdSpace.PER_TABLE);
    List<Long> ids = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      ids.add(generator.next("locker"));
    }

    assertThat(ids)
        .withFailMessage(
            "Blocks of 2 started at 500, 0, -2 and 100, but the generator returned %s.", ids)
        .containsExactlyInAnyOrder(500L, 501L, 0L, 1L, -2L, -1L, 100L, 101L);
  }

  @Check(step = 1, name = "two threads each get a block if a block has only one id")
  void twoThreadsUseBlocksOfOne(Race race) {
    InMemoryBlockSource counters = new InMemoryBlockSource();
    BlockSource source =
        (counter, size) -> {
          race.step("reserve(\"" + counter + "\", " + size + ")");
          long firstId = counters.reserve(counter, size);
          counters.reserve(counter, 99);
          return firstId;
        };
    IdGenerator generator = new IdGenerator(source, 1, IdSpace.PER_TABLE);
    Actor<Long> alice = race.actor("Alice", () -> generator.next("locker"));
    Actor<Long> bob = race.actor("Bob", () -> generator.next("locker"));

    race.check(
        db ->
            assertThat(List.of(alice.result(), bob.result()))
                .withFailMessage(
                    "The blocks had only the ids 1000 and 1100, but the threads got %d and %d.",
                    alice.result(), bob.result())
                .containsExactlyInAnyOrder(1000L, 1100L));
  }

  @Check(
      step = 1,
      name = "another thread can continue after an unchecked exception from a reservation")
  void otherThreadContinuesAfterUncheckedFailure(Race race) {
    AtomicBoolean isBroken = new AtomicBoolean(true);
    BlockSource source =
        (counter, size) -> {
          if (isBroken.getAndSet(false)) {
            throw new IllegalStateException("A driver bug (injected by this check)");
          }
          return 1000;
        };
    IdGenerator generator = new IdGenerator(source, 1, IdSpace.PER_TABLE);
    List<Actor<Long>> users =
        Stream.of("Alice", "Bob")
            .map(
                name ->
                    race.actor(name, () -> generator.next("locker")).mayFailWith(Exception.class))
            .toList();

    race.check(
        db ->
            assertThat(users)
                .withFailMessage(
                    "The first reservation failed, and a thread got an id that was never reserved.")
                .allMatch(user -> !user.succeeded() || user.result() == 1000));
  }

  @Check(step = 2, name = "a generator keeps a block for each of many tables")
  void keepsBlocksOfManyTables() throws SQLException {
    InMemoryBlockSource counters = new InMemoryBlockSource();
    IdGenerator generator = new IdGenerator(counters, 2, IdSpace.PER_TABLE);
    // "Aa" and "BB" have the same hash code.
    List<String> tables = new ArrayList<>(List.of("Aa", "BB", "aa", IdSpace.GLOBAL_COUNTER));
    IntStream.range(0, 300).forEach(index -> tables.add("table" + index));
    for (int round = 0; round < 2; round++) {
      for (String table : tables) {
        // A name that is computed at run time is a new String object in each call.
        generator.next(String.valueOf(table.toCharArray()));
      }
    }

    assertThat(counters.getReservations())
        .withFailMessage(
            "Each of %d tables needed one block from the counter with exactly its name. The generator made %d reservations.",
            tables.size(), counters.getReservations().size())
        .isEqualTo(tables);
  }

  @Check(step = 2, name = "a failed reservation for one table keeps the block of another")
  void keepsOtherBlocksAfterFailure() throws SQLException {
    InMemoryBlockSource counters = new InMemoryBlockSource();
    BlockSource source =
        (counter, size) -> {
          if (counter.equals("parcel")) {
            throw new SQLException("The database is restarting");
          }
          return counters.reserve(counter, size);
        };
    IdGenerator generator = new IdGenerator(source, 2, IdSpace.PER_TABLE);
    long firstId = generator.next("locker");

    FailureAssertions.assertReportsOutage("next", () -> generator.next("parcel"));
    FailureAssertions.assertReportsOutage(
        "the following call of next", () -> generator.next("parcel"));

    List<Long> ids = List.of(firstId, generator.next("locker"));
    assertThat(ids)
        .withFailMessage("The block for lockers was 1000 to 1001, but lockers got %s.", ids)
        .containsExactlyInAnyOrder(1000L, 1001L);
  }

  @Check(
      step = 2,
      name = "in the global id space, each generator reserves its own blocks on demand")
  void globalGeneratorsAreIndependent() throws SQLException {
    InMemoryBlockSource counters = new InMemoryBlockSource();
    IdGenerator firstGenerator = new IdGenerator(counters, 2, IdSpace.GLOBAL);
    IdGenerator secondGenerator = new IdGenerator(counters, 2, IdSpace.GLOBAL);
    assertThat(counters.getReservations())
        .withFailMessage("A block was reserved before any id was requested.")
        .isEmpty();

    List<Long> firstIds = new ArrayList<>();
    for (String table : List.of("locker", "parcel", "invoice", "locker")) {
      firstIds.add(firstGenerator.next(table));
      secondGenerator.next(table);
    }

    assertThat(firstIds)
        .withFailMessage(
            "Two generators took turns, so the blocks of the first were 1000 to 1001 and 1004 to 1005. It returned %s.",
            firstIds)
        .containsExactlyInAnyOrder(1000L, 1001L, 1004L, 1005L);
    assertThat(counters.getReservations())
        .as("The counters of the reservations for 8 ids from blocks of 2")
        .isEqualTo(Collections.nCopies(4, IdSpace.GLOBAL_COUNTER));
  }

  @Check(step = 2, name = "every kind of database error is propagated, in each id space")
  void propagatesEachError(Database db) {
    for (IdSpace idSpace : IdSpace.values()) {
      FailureAssertions.assertReportsEachError(
          db,
          "next",
          database -> {
            BlockSource source =
                (counter, size) -> {
                  database.getConnection().close();
                  return 1000;
                };
            new IdGenerator(source, 2, idSpace).next("locker");
          });
    }
  }
}
