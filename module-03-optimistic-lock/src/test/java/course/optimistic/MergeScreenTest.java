package course.optimistic;

import static course.optimistic.Field.FIRST_NAME;
import static course.optimistic.Field.LAST_NAME;
import static course.optimistic.Field.PHONE;
import static course.optimistic.PersonRow.ADA;
import static course.optimistic.PersonRow.EDNA;
import static course.optimistic.PersonRow.GRACE;
import static course.optimistic.PersonRow.MARY;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.web.WebForm;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestClient;
import lockstep.checks.web.WebTestServer;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class MergeScreenTest {
  private static final String SAVE_BUTTON = "Save merge";

  @Check(step = 1, name = "the screen shows the original, the stored and the submitted values")
  void showsOriginalStoredAndSubmittedValues(Database db) throws Exception {
    WebPage screen = causeConflict(db, LAST_NAME, "Byron");

    assertThat(screen.getRows())
        .withFailMessage(
            "Bob changed \"Lovelace\" to \"Byron\", and Alice to \"King\". He needs all three, each"
                + " in its column.\n"
                + "%s",
            screen)
        .anyMatch(
            row -> Collections.indexOfSubList(row, List.of("Lovelace", "King", "Byron")) >= 0);
    assertThat(screen.findForm(SAVE_BUTTON).getValues("lastName"))
        .withFailMessage("The two last names conflict, but the screen has preselected one for Bob.")
        .isEmpty();
  }

  @Check(step = 1, name = "the screen proposes the merge, and saves nothing by itself")
  void proposesMergeWithoutSaving(Database db) throws Exception {
    String submittedPhone = "\"><b>555</b>";

    WebForm form = causeConflict(db, PHONE, submittedPhone).findForm(SAVE_BUTTON);

    Details proposed = Details.from(field -> form.getValue(field.key()));
    assertThat(proposed)
        .withFailMessage(
            "Alice's \"King\" and Bob's number do not conflict, yet the screen proposes %s.",
            proposed)
        .isEqualTo(new Details("Ada", "King", submittedPhone));
    ADA.withSavedValue(LAST_NAME, "King").assertStored(db, "Bob has not agreed to the merge yet.");
  }

  @Check(step = 1, name = "the screen shows the conflict's message")
  void showsConflictMessage(Database db) throws Exception {
    PersonRow.insertRows(db, ADA.withSavedValue(LAST_NAME, "King"));
    LostUpdateException expectedConflict =
        LostUpdateException.changed(new Stamp("alice", Instant.EPOCH));
    ConflictView view =
        (ignoredConflict, rejected, original) ->
            new MergeScreen().page(expectedConflict, rejected, original);

    WebPage screen =
        BrowserActions.submitEditForm(createBobBrowser(db, view), ADA, PHONE, "555-0199");

    screen.expectStatus(
        409, "Alice saved first, and Bob gets no merge screen. Are 3.1 and 3.3 solved?");
    String message = expectedConflict.getMessage();
    assertThat(screen.getText())
        .withFailMessage("Bob is not told \"%s\"\n%s", message, screen)
        .contains(message);
  }

  @Check(
      step = 1,
      name = "the screen is the same for a conflict without a cause, or with equal values")
  void showsTableForUnexplainedConflict(Database db) throws Exception {
    PersonRow stored = ADA.withSavedValue(LAST_NAME, "King");
    PersonRow.insertRows(db, stored);
    LostUpdateException unexplained = new LostUpdateException();
    ConflictView view =
        (conflict, rejected, original) -> new MergeScreen().page(unexplained, rejected, original);
    WebPage screen =
        BrowserActions.submitEditForm(createBobBrowser(db, view), ADA, LAST_NAME, "King")
            .expectStatus(409, "The conflict has no lastChange(), and Bob gets no merge screen.");
    assertThat(screen.getText())
        .withFailMessage("Ada still exists, so Bob needs the message and the table.\n%s", screen)
        .contains(unexplained.getMessage(), "Lovelace", "King");
    assertOneForm(screen);
    stored.assertStored(db, "The screen must save nothing by itself.");
  }

  @Check(step = 2, name = "saving the merge stores both users' changes")
  void savingMergeStoresBothChanges(Database db) throws Exception {
    WebForm mergeForm = causeConflict(db, PHONE, "555-0199").findForm(SAVE_BUTTON);

    mergeForm
        .pressButton(SAVE_BUTTON)
        .expectStatus(
            200,
            "Nobody has saved since the screen was shown, yet Bob is rejected again. He can never"
                + " save.");

    ADA.withSavedValue(LAST_NAME, "King")
        .withSavedValue(PHONE, "555-0199")
        .assertStored(db, "The merge lost a change.");
  }

  @Check(step = 2, name = "a save from the screen is checked too, and the next merge loses nothing")
  void mergeSaveDetectsThirdWriter(Database db) throws Exception {
    WebForm mergeForm = causeConflict(db, PHONE, "555-0199").findForm(SAVE_BUTTON);
    PersonRow thirdVersion =
        ADA.withSavedValue(LAST_NAME, "King").commitChange(db, LAST_NAME, "Lovelace");

    WebPage secondResponse = mergeForm.pressButton(SAVE_BUTTON);

    thirdVersion.assertStored(
        db, "Carol put \"Lovelace\" back while Bob's screen was open. He overwrote her change.");
    secondResponse
        .expectStatus(409, "Bob should see the screen again.")
        .findForm(SAVE_BUTTON)
        .pressButton(SAVE_BUTTON);
    thirdVersion
        .withSavedValue(PHONE, "555-0199")
        .assertStored(
            db,
            "Carol put \"Lovelace\" back, and Bob only ever changed the phone. The second merge"
                + " treated Alice's \"King\" as his own change.");
  }

  @Check(step = 2, name = "a concurrent save while the screen is being built is not lost")
  void aSaveWhileBuilding(Race race) throws Exception {
    PersonRow stored = ADA.withSavedValue(LAST_NAME, "King");
    race.setUp(db -> PersonRow.insertRows(db, stored));
    WebTestClient browser =
        WebTestServer.serveOnCallerThread(new Directory(), race.dataSource()).createClient("bob");
    race.actor(
        "Bob",
        () ->
            BrowserActions.submitEditForm(browser, ADA, PHONE, "555-0199")
                .findForm(SAVE_BUTTON)
                .pressButton(SAVE_BUTTON)
                .getStatus());
    PersonRDG copy = stored.toEditedGateway(FIRST_NAME, "Augusta");
    Actor<Void> alice =
        race.actor(
                "Alice",
                () -> TestUser.createAlice(race.dataSource()).runInTransaction(copy::update))
            .mayThrow(LostUpdateException.class);

    race.check(
        db ->
            assertThat(ADA.findStored(db).orElseThrow().details().firstName())
                .withFailMessage(
                    "Alice's \"Augusta\" is gone. Bob's screen carried her version, but did not"
                        + " show her change.")
                .isEqualTo(alice.succeeded() ? "Augusta" : "Ada"));
  }

  @Check(
      step = 2,
      name = "the screen starts from the stored row, however many saves the user missed")
  void usesStoredVersionAfterSeveralSaves(Database db) throws Exception {
    PersonRow stored = EDNA.withSavedValue(FIRST_NAME, "Ed'na").withVersion(1L << 33);
    PersonRow.insertRows(db, ADA, stored, MARY);
    BrowserActions.submitEditForm(createBobBrowser(db, new MergeScreen()), EDNA, PHONE, "")
        .findForm(SAVE_BUTTON)
        .pressButton(SAVE_BUTTON)
        .expectStatus(
            200,
            "Edna was saved many times before the screen was shown, and never since, yet the merge is rejected.");
    stored.withSavedValue(PHONE, "").assertStored(db, "The merge lost a change.");
  }

  @Check(
      step = 3,
      name = "if the person was deleted, the user keeps what they typed and can add it")
  void offersToAddDeletedPerson(Database db) throws Exception {
    assertOffersToAdd(
        db,
        BrowserActions.submitEditForm(
            createBobBrowser(db, new MergeScreen()), ADA, PHONE, "555-0199"));
  }

  @Check(step = 3, name = "the same holds if the person is deleted just after the conflict")
  void offersToAddPersonDeletedAfterConflict(Database db) throws Exception {
    PersonRow.insertRows(db, ADA.withSavedValue(LAST_NAME, "King"));
    ConflictView deletingView =
        (conflict, rejected, original) -> {
          new QueryRunner().update(Transaction.connection(), "DELETE FROM person");
          return new MergeScreen().page(conflict, rejected, original);
        };

    assertOffersToAdd(
        db,
        BrowserActions.submitEditForm(createBobBrowser(db, deletingView), ADA, PHONE, "555-0199"));
  }

  @Check(
      step = 3,
      name = "the form for a deleted person has editable inputs and the conflict's message")
  void addFormShowsMessageAndInputs(Database db) throws Exception {
    ConflictView view =
        (conflict, rejected, original) ->
            new MergeScreen().page(LostUpdateException.deleted(), rejected, original);
    PersonRow deleted = new PersonRow(MARY.id(), MARY.version(), PersonRow.SPECIAL_TEXT);
    WebPage screen =
        BrowserActions.submitEditForm(createBobBrowser(db, view), deleted, FIRST_NAME, "May");
    String message = LostUpdateException.deleted().getMessage();
    assertThat(screen.getText())
        .withFailMessage("Bob is not told \"%s\"\n%s", message, screen)
        .contains(message);
    List<String> inputs = screen.selectElements("main input[type=text]").eachAttr("value");
    assertThat(inputs)
        .withFailMessage(
            "Bob must see what he submitted in three inputs, but they hold %s.", inputs)
        .containsExactly("May", deleted.details().lastName(), deleted.details().phone());
    assertOneForm(screen);
  }

  @Check(step = 3, name = "a database failure is not mistaken for a deleted person")
  void failedReadReturns500(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA.withSavedValue(LAST_NAME, "King")));
    BrowserActions.assertEachFailureReturns500(
        race, new Directory(), user -> BrowserActions.submitEditForm(user, ADA, PHONE, "555-0199"));
  }

  @Check(step = 3, name = "a concurrent delete while the screen is being built loses no input")
  void deleteWhileBuilding(Race race) throws Exception {
    PersonRow stored = ADA.withSavedValue(LAST_NAME, "King");
    race.setUp(db -> PersonRow.insertRows(db, stored));
    WebTestClient browser =
        WebTestServer.serveOnCallerThread(new Directory(), race.dataSource()).createClient("bob");
    Actor<String> bob =
        race.actor(
            "Bob",
            () ->
                BrowserActions.submitEditForm(browser, ADA, PHONE, "555-0199")
                    .expectStatus(
                        409,
                        "Ada was deleted while the screen was being built, and what Bob typed is lost.")
                    .findForm()
                    .getValue("phone"));
    race.actor(
        "Alice",
        () -> TestUser.createAlice(race.dataSource()).runInTransaction(stored.toGateway()::delete));
    race.check(
        db ->
            assertThat(bob.result())
                .withFailMessage("Bob typed 555-0199, but the screen has %s.", bob.result())
                .isEqualTo("555-0199"));
  }

  /** Bob opens Ada, Alice saves the last name "King", and Bob submits his change. */
  private static WebPage causeConflict(Database db, Field field, String value) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE);
    WebForm bobForm = BrowserActions.openEditForm(createBobBrowser(db, new MergeScreen()), ADA);
    TestUser.createAlice(db.dataSource())
        .runInTransaction(ADA.toEditedGateway(LAST_NAME, "King")::update);
    return bobForm
        .fillField(field.key(), value)
        .pressButton("Save")
        .expectStatus(
            409, "Alice saved first, and Bob gets no merge screen. Are 3.1 and 3.3 solved?");
  }

  private static void assertOffersToAdd(Database db, WebPage screen) throws SQLException {
    screen.expectStatus(409, "Ada was deleted, and what Bob typed is lost with her.");
    assertThat(PersonRow.readRows(db))
        .withFailMessage("Ada was inserted again, and Bob was not asked.")
        .isEmpty();

    screen
        .findForm("Add as new")
        .pressButton("Add as new")
        .expectStatus(200, "Bob could not add Ada again.");

    List<Details> people = PersonRow.readRows(db).stream().map(PersonRow::details).toList();
    assertThat(people)
        .withFailMessage(
            "Bob had typed the number 555-0199, but the directory now holds %s.", people)
        .containsExactly(ADA.details().with(PHONE, "555-0199"));
  }

  private static WebTestClient createBobBrowser(Database db, ConflictView view) {
    return WebTestServer.serveOverHttp(new Directory(view), db.dataSource()).createClient("bob");
  }

  private static void assertOneForm(WebPage screen) {
    assertThat(screen.selectElements("main form"))
        .withFailMessage("The screen must have exactly one form.\n%s", screen)
        .hasSize(1);
  }
}
