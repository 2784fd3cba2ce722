package course.optimistic;

import static course.optimistic.Field.LAST_NAME;
import static course.optimistic.Field.PHONE;
import static course.optimistic.PersonRow.ADA;
import static course.optimistic.PersonRow.ALAN;
import static course.optimistic.PersonRow.EDNA;
import static course.optimistic.PersonRow.GRACE;
import static course.optimistic.PersonRow.MARY;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.web.WebForm;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestServer;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;

@Exercise
class PersonBatchTest {
  private static final List<PersonRow> BATCH_ROWS = List.of(ADA, EDNA, ALAN);
  private static final String NEW_PHONE = "555-0200";

  @Check(step = 1, name = "one stale row rejects the whole batch, at any index")
  void oneStaleRowRejectsBatch(Database db) throws Exception {
    assertEachStaleRowRejectsBatch(db, db.dataSource());
  }

  @Check(step = 1, name = "current rows are all saved, and the returned copies can be saved again")
  void savesAllCurrentRows(Database db) throws Exception {
    assertAllRowsSaved(db, db.dataSource());
  }

  @Check(step = 1, name = "the batch is committed before its copies are returned")
  void commitsBeforeReturning(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);

    saveWithoutCommit(db.dataSource(), createEditedCopies(List.of(ADA)));

    ADA.withSavedValue(PHONE, NEW_PHONE)
        .assertStored(db, "Alice was told that all is saved, and it is gone.");
  }

  @Check(step = 1, name = "a rejected batch leaves the caller's copies as they were")
  void rejectedBatchLeavesCopiesUnchanged(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, EDNA);
    List<PersonRDG> copies = createEditedCopies(BATCH_ROWS);

    assertBatchRejected(
        db.dataSource(), copies, "Alan had been deleted, and the batch was not rejected.");

    assertVersionsUnchanged(copies);
  }

  @Check(step = 1, name = "wherever the database fails, the caller is told and nothing is saved")
  void failures(Race race) throws Exception {
    defineFailingBatch(race, race.dataSource());
  }

  @Check(step = 1, name = "a batch and a single save at the same moment lose nothing")
  void batchAgainstSave(Race race) throws Exception {
    defineBatchAgainstSave(race, race.dataSource());
  }

  @Check(step = 2, name = "the exception lists every stale row, changed or deleted, and no other")
  void reportsEveryStaleId(Database db) throws Exception {
    assertStaleIdsReported(db, db.dataSource());
  }

  @Check(step = 2, name = "the phone list reports the stale rows, and keeps the other input")
  void phonePageReportsStaleRowsAndKeepsInput(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE, EDNA, ALAN);
    WebForm form =
        WebTestServer.serveOverHttp(new Directory(), db.dataSource())
            .createClient("alice")
            .openPage("/phones")
            .findForm("Save all");
    ADA.commitChange(db, PHONE, "555-0198");
    PersonRow edna = EDNA.commitChange(db, PHONE, "555-0199");
    ALAN.commitDelete(db);

    WebPage response =
        form.fillField("phone." + GRACE.id(), NEW_PHONE)
            .pressButton("Save all")
            .expectStatus(409, "Alice's stale list was not rejected.");

    assertThat(response.getNotice())
        .withFailMessage(
            "Ada and Edna have changed and Alan is deleted, but Alice reads: %s",
            response.getNotice())
        .contains("Ada", "Edna", "deleted")
        .doesNotContain("Grace");
    response
        .findForm("Save all")
        .pressButton("Save all")
        .expectStatus(200, "Alice's second attempt was rejected.");
    GRACE.withSavedValue(PHONE, NEW_PHONE).assertStored(db, "What Alice typed for Grace is lost.");
    edna.withSavedValue(PHONE, "555-0199").assertStored(db, "Edna's new number is lost.");
  }

  @Check(
      step = 3,
      name = "with a driver that returns no counts, a stale row still rejects the batch")
  void rejectsStaleRowWithoutUpdateCounts(Database db) throws Exception {
    assertEachStaleRowRejectsBatch(db, withoutCounts(db.dataSource(), 0));
  }

  @Check(step = 3, name = "with a driver that returns no counts, current rows are saved once")
  void savesCurrentRowsWithoutUpdateCounts(Database db) throws Exception {
    assertAllRowsSaved(db, withoutCounts(db.dataSource(), 0));
  }

  @Check(step = 3, name = "with a driver that counts only the first row, the right rows are named")
  void reportsStaleIdsWithPartialUpdateCounts(Database db) throws Exception {
    assertStaleIdsReported(db, withoutCounts(db.dataSource(), 1));
  }

  @Check(step = 3, name = "with a driver that returns no counts, a concurrent save is not lost")
  void raceWithoutCounts(Race race) throws Exception {
    defineBatchAgainstSave(race, withoutCounts(race.dataSource(), 0));
  }

  static void defineFailingBatch(Race race, DataSource dataSource) throws Exception {
    race.failEachCall(CallKind.PREPARE, CallKind.EXECUTE, CallKind.COMMIT);
    race.setUp(db -> PersonRow.insertRows(db, ADA, EDNA, ALAN));
    List<PersonRDG> copies = createEditedCopies(BATCH_ROWS);
    Actor<Void> alice = race.actor("Alice", () -> saveAndCommitOnFailure(race, dataSource, copies));

    race.check(
        db -> {
          boolean failed = !alice.injectedFailures().isEmpty();
          assertThat(alice.succeeded())
              .withFailMessage("The database failed, and Alice was told that all is saved.")
              .isNotEqualTo(failed);
          for (PersonRow row : BATCH_ROWS) {
            (failed ? row : row.withSavedValue(PHONE, NEW_PHONE))
                .assertStored(
                    db,
                    failed
                        ? "The batch failed but was not rolled back."
                        : "The batch was not committed.");
          }
          assertVersionsUnchanged(copies);
        });
  }

  private static void assertEachStaleRowRejectsBatch(Database db, DataSource dataSource)
      throws Exception {
    for (PersonRow stale : BATCH_ROWS) {
      db.execute("DELETE FROM person");
      PersonRow.insertRows(db, ADA, EDNA, ALAN);
      PersonRow newer = stale.commitChange(db, LAST_NAME, "Smith");

      assertBatchRejected(
          dataSource,
          createEditedCopies(BATCH_ROWS),
          ("Another user renamed %s, which made it version %d, and Alice's batch was not"
                  + " rejected. Her copies had the versions %s.")
              .formatted(
                  stale.details().fullName(),
                  newer.version(),
                  BATCH_ROWS.stream().map(PersonRow::version).toList()));

      for (PersonRow row : BATCH_ROWS) {
        (row == stale ? newer : row)
            .assertStored(db, "Alice was told that nothing is saved, but a row has changed.");
      }
    }
  }

  private static void assertAllRowsSaved(Database db, DataSource dataSource) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE, EDNA, ALAN);
    TestUser alice = TestUser.createAlice(dataSource);
    List<PersonRow> unsorted = List.of(EDNA, ALAN, ADA);
    List<PersonRow> expected =
        unsorted.stream().map(row -> row.withSavedValue(PHONE, NEW_PHONE)).toList();

    List<PersonRow> returned =
        saveAll(alice, createEditedCopies(unsorted)).stream().map(PersonRow::of).toList();

    for (PersonRow row : expected) {
      row.assertStored(db, "The batch did not store the submitted values.");
      row.assertLastChangedBy(alice, db);
    }
    GRACE.assertStored(db, "Grace was not in the batch.");
    assertThat(returned)
        .withFailMessage(
            "Alice cannot continue editing with the returned copies.\nExpected: %s\nReturned: %s",
            expected, returned)
        .isEqualTo(expected);
    assertThat(saveAll(alice, List.of()))
        .withFailMessage("An empty batch must return an empty list.")
        .isEmpty();
  }

  private static void assertStaleIdsReported(Database db, DataSource dataSource) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE, EDNA, MARY);
    EDNA.commitChange(db, LAST_NAME, "Smith");

    List<Long> ids =
        assertBatchRejected(
                dataSource,
                createEditedCopies(List.of(ADA, GRACE, EDNA, ALAN, MARY)),
                "Two rows were stale, and the batch was not rejected.")
            .ids();

    assertThat(ids)
        .withFailMessage(
            "Row %d was changed and row %d deleted, but Alice is told that the stale rows are %s.",
            EDNA.id(), ALAN.id(), ids)
        .containsExactlyInAnyOrder(EDNA.id(), ALAN.id());
  }

  private static void defineBatchAgainstSave(Race race, DataSource dataSource) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA, EDNA));
    Actor<Void> alice =
        race.actor(
                "Alice",
                () -> saveWithoutCommit(dataSource, createEditedCopies(List.of(ADA, EDNA))))
            .mayThrow(StaleRowsException.class);
    PersonRDG bobCopy = EDNA.toEditedGateway(LAST_NAME, "Smith");
    Actor<Void> bob =
        race.actor("Bob", () -> TestUser.createBob(dataSource).runInTransaction(bobCopy::update))
            .mayThrow(LostUpdateException.class);

    race.check(
        db -> {
          boolean batchSucceeded = alice.succeeded();
          assertThat(bob.succeeded())
              .withFailMessage(
                  batchSucceeded
                      ? "Both were accepted, so one user's change to Edna is gone."
                      : "Both were rejected, although one of them came first.")
              .isNotEqualTo(batchSucceeded);
          (batchSucceeded ? ADA.withSavedValue(PHONE, NEW_PHONE) : ADA)
              .assertStored(db, "The batch was only partly applied.");
        });
  }

  /**
   * Commits only after a failure, so that a missing rollback or commit in the batch is detected.
   */
  private static void saveAndCommitOnFailure(
      Race race, DataSource dataSource, List<PersonRDG> copies) throws Exception {
    try (Transaction transaction = TestUser.createAlice(dataSource).beginTransaction()) {
      try {
        PersonBatch.saveAll(copies);
      } catch (SQLException e) {
        race.note("saveAll has thrown; this check now commits to see what it left behind");
        transaction.commit();
        throw e;
      }
    }
  }

  /** Leaves the commit to the batch, so that every COMMIT in a timeline is the student's. */
  static void saveWithoutCommit(DataSource dataSource, List<PersonRDG> copies) throws Exception {
    try (Transaction neverCommitted = TestUser.createAlice(dataSource).beginTransaction()) {
      PersonBatch.saveAll(copies);
    }
  }

  static List<PersonRDG> saveAll(TestUser user, List<PersonRDG> copies) throws Exception {
    try {
      return user.callInTransaction(() -> PersonBatch.saveAll(copies));
    } catch (StaleRowsException e) {
      throw new AssertionError("Nobody else has saved, yet the batch was rejected for " + e.ids());
    }
  }

  static StaleRowsException assertBatchRejected(
      DataSource dataSource, List<PersonRDG> copies, String failureMessage) throws Exception {
    return TestUser.createAlice(dataSource)
        .catchException(StaleRowsException.class, () -> PersonBatch.saveAll(copies))
        .orElseThrow(() -> new AssertionError(failureMessage));
  }

  private static void assertVersionsUnchanged(List<PersonRDG> copies) {
    List<Long> expectedVersions = BATCH_ROWS.stream().map(PersonRow::version).toList();
    List<Long> actualVersions = copies.stream().map(PersonRDG::getVersion).toList();
    assertThat(actualVersions)
        .withFailMessage(
            "The copies passed in had the versions %s and now have %s. After a rollback, such a"
                + " copy would overwrite the next user's save.",
            expectedVersions, actualVersions)
        .isEqualTo(expectedVersions);
  }

  static List<PersonRDG> createEditedCopies(List<PersonRow> rows) {
    return rows.stream().map(row -> row.toEditedGateway(PHONE, NEW_PHONE)).toList();
  }

  /** Simulates a driver that reports only the first {@code reportedCount} counts of a batch. */
  private static DataSource withoutCounts(DataSource dataSource, int reportedCount) {
    return hideCounts(dataSource, index -> index >= reportedCount);
  }

  /**
   * Replaces a batch's count by SUCCESS_NO_INFO at each index for which {@code isHidden} is true.
   */
  static DataSource hideCounts(DataSource dataSource, IntPredicate isHidden) {
    return Interceptor.around(
        dataSource,
        call -> {
          Object result = call.proceed();
          if (result instanceof int[] counts) {
            Arrays.setAll(counts, i -> isHidden.test(i) ? Statement.SUCCESS_NO_INFO : counts[i]);
          } else if (result instanceof long[] counts) {
            Arrays.setAll(counts, i -> isHidden.test(i) ? Statement.SUCCESS_NO_INFO : counts[i]);
          }
          return result;
        });
  }
}
