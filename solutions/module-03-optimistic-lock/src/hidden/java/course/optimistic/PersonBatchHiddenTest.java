package course.optimistic;

import static course.optimistic.Field.PHONE;
import static course.optimistic.PersonRow.ADA;
import static course.optimistic.PersonRow.EDNA;
import static course.optimistic.PersonRow.GRACE;
import static course.optimistic.PersonRow.MARY;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.Race.Action;
import lockstep.race.db.Database;

@Exercise
class PersonBatchHiddenTest {
  private static final int LARGE_BATCH_SIZE = 260;

  @Check(step = 1, name = "a copy needs exactly its row's version, even if it changes no value")
  void batchRequiresEqualVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE);
    for (long version :
        List.of(GRACE.version() - 1, GRACE.version() + 1, 0L, GRACE.version() + (1L << 32))) {
      PersonRDG stale = GRACE.withVersion(version).toGateway();
      for (List<PersonRDG> copies :
          List.of(List.of(stale), List.of(ADA.toEditedGateway(PHONE, ""), stale))) {
        PersonBatchTest.assertBatchRejected(
            db.dataSource(),
            copies,
            "Grace is at version %d, and a batch with a copy at %d was accepted."
                .formatted(GRACE.version(), version));
        ADA.assertStored(db, "Alice was told that nothing is saved.");
      }
    }
  }

  @Check(
      step = 1,
      name = "a batch stores every field, and increments the version of an unchanged row too")
  void storesAllFieldsAndUnchangedRows(Database db) throws Exception {
    PersonRow large = new PersonRow(1L << 33, 1L << 34, MARY.details());
    PersonRow.insertRows(db, ADA, GRACE, large);
    List<PersonRow> submitted =
        List.of(new PersonRow(large.id(), large.version(), PersonRow.SPECIAL_TEXT), GRACE, ADA);
    assertAllSaved(db, db.dataSource(), submitted);
  }

  @Check(step = 1, name = "a batch of 260 rows is all or nothing too")
  void largeBatchIsAtomic(Database db) throws Exception {
    List<PersonRow> rows = insertManyRows(db);
    rows.getLast().commitDelete(db);
    PersonBatchTest.assertBatchRejected(
        db.dataSource(),
        PersonBatchTest.createEditedCopies(rows),
        "The last of 260 rows had been deleted, and the batch was not rejected.");
    List<PersonRow> remaining = rows.subList(0, rows.size() - 1);
    assertThat(PersonRow.readRows(db))
        .withFailMessage("Alice was told that nothing is saved, but some of her 260 rows are.")
        .isEqualTo(remaining);
    assertAllSaved(db, db.dataSource(), remaining);
  }

  @Check(step = 1, name = "a row that the database rejects is a failure, not a conflict")
  void invalidRowIsNotStale(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, EDNA, MARY);
    List<PersonRDG> copies =
        List.of(
            ADA.toEditedGateway(PHONE, ""),
            EDNA.toEditedGateway(PHONE, "9".repeat(41)),
            MARY.toEditedGateway(PHONE, ""));
    Exception thrown =
        TestUser.createAlice(db.dataSource())
            .catchException(Exception.class, () -> PersonBatch.saveAll(copies))
            .orElse(null);
    assertThat(thrown)
        .withFailMessage(
            "One number is too long for its column. Alice needs the SQLException, but got %s.",
            thrown)
        .isInstanceOf(SQLException.class);
    ADA.assertStored(db, "The batch failed but was not rolled back.");
    MARY.assertStored(db, "The batch failed but was not rolled back.");
  }

  @Check(step = 1, name = "a batch and a concurrent delete do not both succeed")
  void batchAgainstDelete(Race race) throws Exception {
    defineRace(
        race,
        () -> TestUser.createBob(race.dataSource()).runInTransaction(GRACE.toGateway()::delete));
  }

  @Check(step = 1, name = "of two concurrent batches on two servers, exactly one is saved")
  void batchAgainstBatch(Race race) throws Exception {
    race.separateServers();
    defineRace(
        race,
        () ->
            PersonBatchTest.saveWithoutCommit(
                race.dataSource(), List.of(GRACE.toGateway(), EDNA.toGateway())));
  }

  @Check(step = 2, name = "the stale rows of a large batch are all named, and only they")
  void reportsStaleIdsOfLargeBatch(Database db) throws Exception {
    assertReportsStaleIds(db, List.of(db.dataSource()));
  }

  @Check(step = 3, name = "the stale rows are named whichever counts the driver omits")
  void reportsStaleIdsWithAnyMissingCounts(Database db) throws Exception {
    assertReportsStaleIds(
        db,
        Stream.<IntPredicate>of(index -> true, index -> index == 0, index -> index == 2)
            .map(isHidden -> PersonBatchTest.hideCounts(db.dataSource(), isHidden))
            .toList());
  }

  @Check(step = 3, name = "with a driver that omits one count, current rows are saved once")
  void savesOnceWithOneMissingCount(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE, EDNA);
    assertAllSaved(
        db,
        PersonBatchTest.hideCounts(db.dataSource(), index -> index == 1),
        List.of(ADA, GRACE, EDNA));
  }

  @Check(step = 3, name = "with a driver that returns no counts, a failure still saves nothing")
  void rollsBackFailureWithoutCounts(Race race) throws Exception {
    PersonBatchTest.defineFailingBatch(
        race, PersonBatchTest.hideCounts(race.dataSource(), index -> true));
  }

  private static void defineRace(Race race, Action concurrentWrite) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA, GRACE, EDNA));
    Actor<Void> alice =
        race.actor(
                "Alice",
                () ->
                    PersonBatchTest.saveWithoutCommit(
                        race.dataSource(), List.of(ADA.toGateway(), GRACE.toGateway())))
            .mayThrow(StaleRowsException.class);
    Actor<Void> bob =
        race.actor("Bob", concurrentWrite)
            .mayThrow(StaleRowsException.class)
            .mayThrow(LostUpdateException.class);
    race.check(
        db -> {
          assertThat(alice.succeeded())
              .withFailMessage(
                  "Both users had read the same version of Grace, and both were %s.",
                  alice.succeeded() ? "accepted" : "rejected")
              .isNotEqualTo(bob.succeeded());
          ADA.withVersion(ADA.version() + (alice.succeeded() ? 1 : 0))
              .assertStored(db, "The batch was only partly applied.");
        });
  }

  private static void assertReportsStaleIds(Database db, List<DataSource> drivers)
      throws Exception {
    List<PersonRow> rows = new ArrayList<>(insertManyRows(db));
    List<Long> staleIds = new ArrayList<>();
    for (int index : List.of(0, 2, 3, 101, 128, LARGE_BATCH_SIZE - 1)) {
      PersonRow row = rows.get(index);
      rows.set(index, row.withVersion(row.version() + (index % 2 == 0 ? -1 : 1)));
      staleIds.add(row.id());
    }
    for (DataSource driver : drivers) {
      List<Long> reported =
          PersonBatchTest.assertBatchRejected(
                  driver,
                  PersonBatchTest.createEditedCopies(rows),
                  "Six rows were stale, and the batch was not rejected.")
              .ids();
      assertThat(reported)
          .withFailMessage("The stale rows are %s, but Alice is told %s.", staleIds, reported)
          .containsExactlyInAnyOrderElementsOf(staleIds);
    }
  }

  private static void assertAllSaved(Database db, DataSource dataSource, List<PersonRow> submitted)
      throws Exception {
    List<PersonRDG> copies =
        submitted.stream()
            .map(PersonRow::toGateway)
            .collect(Collectors.toCollection(ArrayList::new));
    List<PersonRow> expected =
        submitted.stream().map(row -> row.withVersion(row.version() + 1)).toList();
    List<PersonRow> returned =
        PersonBatchTest.saveAll(TestUser.createBob(dataSource), copies).stream()
            .map(PersonRow::of)
            .toList();
    assertThat(PersonRow.readRows(db))
        .as("The rows after the batch")
        .hasSameSizeAs(expected)
        .containsAll(expected);
    assertThat(returned).as("The returned copies").isEqualTo(expected);
    assertThat(copies.stream().map(PersonRow::of))
        .as("The copies passed in, which must not change")
        .isEqualTo(submitted);
  }

  private static List<PersonRow> insertManyRows(Database db) throws SQLException {
    List<PersonRow> rows =
        LongStream.range(1000, 1000 + LARGE_BATCH_SIZE)
            .mapToObj(id -> new PersonRow(id, 200 + id % 3, MARY.details()))
            .toList();
    PersonRow.insertRows(db, rows.toArray(PersonRow[]::new));
    return rows;
  }
}
