package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;

@Exercise
class IdGeneratorTest {
  private static final int BLOCK_SIZE = 3;

  private final InMemoryBlockSource counters = new InMemoryBlockSource();

  @Check(step = 1, name = "two servers never return the same id")
  void twoGeneratorsReturnDisjointIds() throws SQLException {
    IdGenerator firstGenerator = new IdGenerator(counters, BLOCK_SIZE, IdSpace.PER_TABLE);
    IdGenerator secondGenerator = new IdGenerator(counters, BLOCK_SIZE, IdSpace.PER_TABLE);
    List<Long> firstIds = new ArrayList<>();
    List<Long> secondIds = new ArrayList<>();
    for (int i = 0; i < 7; i++) {
      firstIds.add(firstGenerator.next("invoice"));
      secondIds.add(secondGenerator.next("invoice"));
    }

    String messageFormat =
        "Two servers with blocks of 3 generated ids alternately, and %s.\n"
            + "  server 1: %s\n"
            + "  server 2: %s";
    assertThat(firstIds)
        .withFailMessage(messageFormat, "gave invoices the same ids", firstIds, secondIds)
        .doesNotContainAnyElementsOf(secondIds);
    assertThat(firstIds)
        .withFailMessage(messageFormat, "one gave the same id twice", firstIds, secondIds)
        .doesNotHaveDuplicates();
  }

  @Check(step = 1, name = "a block is exhausted before the next one is reserved")
  void reservesOnlyWhenBlockIsExhausted() throws SQLException {
    IdGenerator generator = new IdGenerator(counters, BLOCK_SIZE, IdSpace.PER_TABLE);
    assertReservations("Before any id was requested", List.of());

    long firstId = generator.next("invoice");
    assertThat(counters.getReservations())
        .withFailMessage(
            "A new generator returned the id %d without reserving a block. Each generator needs blocks of its own, so they cannot be in a static field.",
            firstId)
        .isNotEmpty();
    assertIds(
        List.of(firstId, generator.next("invoice"), generator.next("invoice")), 1000, 1001, 1002);
    assertReservations("For 3 ids from blocks of 3", List.of("invoice"));

    generator.next("invoice");
    assertReservations("For 4 ids from blocks of 3", List.of("invoice", "invoice"));
  }

  @Check(step = 1, name = "each generator has blocks of its own")
  void generatorsDoNotShareBlocks() throws SQLException {
    new IdGenerator(counters, BLOCK_SIZE, IdSpace.PER_TABLE).next("invoice");
    IdGenerator secondGenerator = new IdGenerator(counters, BLOCK_SIZE, IdSpace.PER_TABLE);

    List<Long> actualIds = generateIds(secondGenerator, "invoice", "invoice", "invoice");

    assertThat(actualIds)
        .withFailMessage(
            "One generator had reserved 1000 to 1002, so the next block was 1003 to 1005. A second"
                + " generator returned %s.",
            actualIds)
        .containsExactlyInAnyOrder(1003L, 1004L, 1005L);
  }

  @Check(step = 1, name = "a failed reservation is reported, and the next call tries again")
  void retriesReservationAfterFailure() throws SQLException {
    BlockSource failingSource = mock(BlockSource.class);
    when(failingSource.reserve("invoice", BLOCK_SIZE))
        .thenReturn(1000L)
        .thenThrow(new SQLException("The database is restarting"))
        .thenReturn(5_000_000_000L);
    IdGenerator generator = new IdGenerator(failingSource, BLOCK_SIZE, IdSpace.PER_TABLE);
    generateIds(generator, "invoice", "invoice", "invoice");

    assertThat(catchThrowable(() -> generator.next("invoice")))
        .withFailMessage(
            "The first block was exhausted and the database was down, so no id was available. The"
                + " caller must get the SQLException.")
        .isInstanceOf(SQLException.class);
    List<Long> ids = generateIds(generator, "invoice", "invoice", "invoice");
    assertThat(ids)
        .withFailMessage(
            "After a failed reservation, the next call must reserve again. That block is 5000000000 to 5000000002, but the generator returned %s.",
            ids)
        .containsExactlyInAnyOrder(5_000_000_000L, 5_000_000_001L, 5_000_000_002L);
  }

  @Check(step = 1, name = "two threads of one server share one block")
  void isThreadSafe(Race race) {
    IdGenerator generator =
        new IdGenerator(createSteppingSource(race), BLOCK_SIZE, IdSpace.PER_TABLE);
    Actor<Long> alice = race.actor("Alice", () -> generator.next("invoice"));
    Actor<Long> bob = race.actor("Bob", () -> generator.next("invoice"));

    race.check(
        db -> {
          assertThat(alice.result())
              .withFailMessage("Both invoices got the id %d.", alice.result())
              .isNotEqualTo(bob.result());
          assertThat(counters.getReservations())
              .withFailMessage(
                  "Both threads were changing the generator at once: each reserved a block,"
                      + " although one block has ids for both.")
              .hasSize(1);
        });
  }

  @Check(step = 1, name = "two threads can take the last ids of a block and the first of the next")
  void twoThreadsExhaustBlock(Race race) throws SQLException {
    IdGenerator generator =
        new IdGenerator(createSteppingSource(race), BLOCK_SIZE, IdSpace.PER_TABLE);
    long firstId = generator.next("invoice");
    counters.reserve("invoice", 500);
    Actor<List<Long>> alice =
        race.actor("Alice", () -> generateIds(generator, "invoice", "invoice"));
    Actor<Long> bob = race.actor("Bob", () -> generator.next("invoice"));

    race.check(
        db -> {
          List<Long> ids =
              List.of(firstId, alice.result().getFirst(), alice.result().getLast(), bob.result());
          assertThat(ids)
              .withFailMessage("Two invoices got the same id: %s.", ids)
              .doesNotHaveDuplicates();
          assertThat(ids)
              .withFailMessage(
                  "The blocks to use were 1000 to 1002 and then 1503 to 1505, but the generator returned %s.",
                  ids)
              .contains(1000L, 1001L, 1002L)
              .containsAnyOf(1503L, 1504L, 1505L);
        });
  }

  @Check(step = 1, name = "a failed reservation in one thread does not affect another thread")
  void otherThreadContinuesAfterFailure(Race race) {
    AtomicBoolean isDown = new AtomicBoolean(true);
    BlockSource source =
        (counter, size) -> {
          race.step("reserve(\"" + counter + "\", " + size + ")");
          if (isDown.getAndSet(false)) {
            throw new SQLException("The database is restarting");
          }
          return counters.reserve(counter, size);
        };
    IdGenerator generator = new IdGenerator(source, BLOCK_SIZE, IdSpace.PER_TABLE);
    List<Actor<Long>> users =
        Stream.of("Alice", "Bob")
            .map(
                name ->
                    race.actor(name, () -> generator.next("invoice")).mayThrow(SQLException.class))
            .toList();

    race.check(
        db -> {
          assertThat(users)
              .withFailMessage("The first reservation failed, but no caller got its SQLException.")
              .anyMatch(user -> !user.succeeded());
          assertThat(users)
              .withFailMessage(
                  "After a failed reservation, the other thread got an id that was never reserved.")
              .allMatch(
                  user -> !user.succeeded() || (user.result() >= 1000 && user.result() <= 1002));
        });
  }

  @Check(step = 2, name = "with one id space per table, each table has its own counter")
  void perTableSpaceUsesOneCounterPerTable() throws SQLException {
    counters.reserve("parcel", 7000);
    counters.getReservations().clear();
    IdGenerator generator = new IdGenerator(counters, BLOCK_SIZE, IdSpace.PER_TABLE);
    List<Long> invoices = new ArrayList<>();
    List<Long> parcels = new ArrayList<>();
    for (int i = 0; i < BLOCK_SIZE; i++) {
      invoices.add(generator.next("invoice"));
      parcels.add(generator.next("parcel"));
    }

    String messageFormat =
        "The counter invoice was at 1000 and parcel at 8000. With alternating calls,\n"
            + "  invoices got %s\n"
            + "  parcels got  %s";
    assertThat(invoices)
        .withFailMessage(messageFormat, invoices, parcels)
        .containsExactlyInAnyOrder(1000L, 1001L, 1002L);
    assertThat(parcels)
        .withFailMessage(messageFormat, invoices, parcels)
        .containsExactlyInAnyOrder(8000L, 8001L, 8002L);
    assertReservations("For 3 invoices and 3 parcels", List.of("invoice", "parcel"));
  }

  @Check(step = 2, name = "with one global id space, all tables share a counter and its block")
  void globalSpaceUsesOneCounter() throws SQLException {
    IdGenerator generator = new IdGenerator(counters, BLOCK_SIZE, IdSpace.GLOBAL);

    List<Long> actualIds = generateIds(generator, "invoice", "parcel", "invoice");

    assertReservations("For 2 invoices and a parcel in one space", List.of(IdSpace.GLOBAL_COUNTER));
    assertIds(actualIds, 1000, 1001, 1002);
  }

  @Check(step = 2, name = "threads that use different tables share the global block")
  void twoThreadsShareGlobalBlock(Race race) {
    IdGenerator generator = new IdGenerator(createSteppingSource(race), BLOCK_SIZE, IdSpace.GLOBAL);
    Actor<Long> alice = race.actor("Alice", () -> generator.next("invoice"));
    Actor<Long> bob = race.actor("Bob", () -> generator.next("parcel"));

    race.check(
        db -> {
          assertThat(alice.result())
              .withFailMessage(
                  "An invoice and a parcel both got the id %d in one id space.", alice.result())
              .isNotEqualTo(bob.result());
          assertReservations(
              "For an invoice and a parcel in one space", List.of(IdSpace.GLOBAL_COUNTER));
        });
  }

  @Check(step = 2, name = "threads that use different counters each get an id from their own")
  void twoThreadsUseDifferentCounters(Race race) {
    counters.reserve("parcel", 7000);
    IdGenerator generator =
        new IdGenerator(createSteppingSource(race), BLOCK_SIZE, IdSpace.PER_TABLE);
    Actor<Long> alice = race.actor("Alice", () -> generator.next("invoice"));
    Actor<Long> bob = race.actor("Bob", () -> generator.next("parcel"));

    race.check(
        db -> {
          assertIds(
              List.of(alice.result(), generator.next("invoice"), generator.next("invoice")),
              1000,
              1001,
              1002);
          assertIds(
              List.of(bob.result(), generator.next("parcel"), generator.next("parcel")),
              8000,
              8001,
              8002);
        });
  }

  private BlockSource createSteppingSource(Race race) {
    return (counter, size) -> {
      race.step("reserve(\"" + counter + "\", " + size + ")");
      return counters.reserve(counter, size);
    };
  }

  private static List<Long> generateIds(IdGenerator generator, String... tables)
      throws SQLException {
    List<Long> actualIds = new ArrayList<>();
    for (String table : tables) {
      actualIds.add(generator.next(table));
    }
    return actualIds;
  }

  private static void assertIds(List<Long> actualIds, long... expectedIds) {
    assertThat(actualIds.stream().mapToLong(Long::longValue).toArray())
        .withFailMessage(
            "The block to use was %d to %d, but the generator returned %s.",
            expectedIds[0], expectedIds[expectedIds.length - 1], actualIds)
        .containsExactlyInAnyOrder(expectedIds);
  }

  private void assertReservations(String context, List<String> expected) {
    assertThat(counters.getReservations())
        .withFailMessage(
            "%s, the generator reserved the wrong blocks.\n"
                + "  reserved from: %s\n"
                + "  should be:     %s",
            context, counters.getReservations(), expected)
        .isEqualTo(expected);
  }
}
