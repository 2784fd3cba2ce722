package course.optimistic;

import static course.optimistic.Field.LAST_NAME;
import static course.optimistic.Field.PHONE;
import static course.optimistic.PersonRow.ADA;
import static course.optimistic.PersonRow.EDNA;
import static course.optimistic.PersonRow.GRACE;
import static org.assertj.core.api.Assertions.assertThat;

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
import lockstep.support.page.Page;
import lockstep.support.page.Table;

@Exercise
class HiddenFieldTest {
  /** Replaces the merge screen, and displays its arguments. */
  static final ConflictView STUB_CONFLICT_VIEW =
      (conflict, rejected, original) ->
          new Page("Conflict")
              .add(new Table().row(rejected.getId(), rejected.getDetails(), original));

  @Check(step = 1, name = "the second of two open forms is rejected with 409")
  void rejectsSecondOfTwoOpenForms(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE);
    WebForm aliceForm = BrowserActions.openEditForm(createBrowser(db, "alice"), ADA);
    WebForm bobForm = BrowserActions.openEditForm(createBrowser(db, "bob"), ADA);

    aliceForm
        .fillField("lastName", "King")
        .pressButton("Save")
        .expectStatus(200, "Alice's save was rejected.");
    WebPage response = bobForm.fillField("phone", "555-0199").pressButton("Save");

    ADA.withSavedValue(LAST_NAME, "King")
        .assertStored(
            db,
            "Bob opened his form before Alice saved. He never saw her \"King\", and must not"
                + " overwrite it.");
    response.expectStatus(
        409, "Bob's save was rejected, but his browser is not told of a conflict.");
    assertThat(response.getRows())
        .withFailMessage(
            "The ConflictView needs Ada's id, what Bob submitted and what his form first showed.\n"
                + "%s",
            response)
        .containsExactly(
            List.of("" + ADA.id(), "Ada Lovelace (555-0199)", ADA.details().toString()));
  }

  @Check(step = 1, name = "each tab of one user has its own version")
  void eachTabCarriesItsOwnVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    WebTestClient alice = createBrowser(db, "alice");
    WebForm oldTab = BrowserActions.openEditForm(alice, ADA);
    BrowserActions.openEditForm(alice, ADA).fillField("lastName", "King").pressButton("Save");
    WebForm newTab = BrowserActions.openEditForm(alice, ADA);

    oldTab
        .fillField("phone", "555-0198")
        .pressButton("Save")
        .expectStatus(409, "An old tab of Alice's overwrote her own later save.");
    newTab
        .fillField("phone", "555-0199")
        .pressButton("Save")
        .expectStatus(200, "Alice's fresh tab was rejected.");

    ADA.withSavedValue(LAST_NAME, "King")
        .withSavedValue(PHONE, "555-0199")
        .assertStored(db, "One of Alice's two accepted saves is missing.");
  }

  @Check(step = 1, name = "a form from one server can be saved on another, and its text is escaped")
  void savesFormOnAnotherServer(Database db) throws Exception {
    PersonRow.insertRows(db, EDNA);
    String submittedName = "<b>O'Brien</b> \"é\"; --";
    WebForm form = BrowserActions.openEditForm(createBrowser(db, "alice"), EDNA);
    assertThat(form.getValues("version"))
        .withFailMessage(
            "No other server can tell what Alice saw: the row is at version %d, and her form's"
                + " field \"version\" holds %s.",
            EDNA.version(), form.getValues("version"))
        .containsExactly("" + EDNA.version());

    BrowserActions.submitEditForm(createBrowser(db, "alice"), EDNA, LAST_NAME, submittedName)
        .expectStatus(303, "A server that had not shown the form could not save it.");

    EDNA.withSavedValue(LAST_NAME, submittedName)
        .assertStored(db, "The save did not store what was typed.");
    assertThat(createBrowser(db, "bob").openPage("/").getText())
        .withFailMessage("The list does not show the name as it was typed.")
        .contains(submittedName);
  }

  @Check(
      step = 1,
      name = "a form with a missing or invalid version or other field is rejected with 400")
  void rejectsInvalidFieldsWith400(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    WebTestClient alice = createBrowser(db, "alice");

    for (String field : List.of("version", "id", "firstName", "phone", "was.lastName")) {
      BrowserActions.assertRejectsField(
          field, BrowserActions.openEditForm(alice, ADA).removeField(field).pressButton("Save"));
      BrowserActions.assertRejectsField(
          field,
          BrowserActions.openEditForm(alice, ADA)
              .overrideField(field, "9".repeat(41))
              .pressButton("Save"));
    }
    BrowserActions.assertRejectsField(
        "version",
        BrowserActions.openEditForm(alice, ADA).overrideField("version", "").pressButton("Save"));
    BrowserActions.openEditForm(alice, ADA)
        .overrideField("version", 0)
        .pressButton("Save")
        .expectStatus(409, "Version 0 is a version like any other, and Ada's is not 0.");

    ADA.assertStored(db, "A rejected form changed the row.");
  }

  @Check(step = 1, name = "saving a person who was deleted meanwhile is a conflict")
  void saveAfterDeleteReturns409(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    WebForm form = BrowserActions.openEditForm(createBrowser(db, "alice"), ADA);
    ADA.commitDelete(db);

    form.pressButton("Save")
        .expectStatus(409, "Ada was deleted, and Alice does not get the conflict page.");
  }

  @Check(step = 1, name = "a database failure during a save is a 500")
  void databaseFailureReturns500(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);

    BrowserActions.openEditForm(createFailingBrowser(db), ADA)
        .pressButton("Save")
        .expectStatus(
            500, "The database failed, but Alice's response does not report a server error.");
  }

  @Check(step = 1, name = "of two forms that arrive at the same moment, exactly one is saved")
  void twoPosts(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    Actor<Integer> alice = addSubmitActor(race, "Alice", LAST_NAME, "King");
    Actor<Integer> bob = addSubmitActor(race, "Bob", PHONE, "555-0199");

    race.check(
        db ->
            assertThat(List.of(alice.result(), bob.result()))
                .withFailMessage(
                    "Both forms were opened at version 340, so one must be saved (303) and the"
                        + " other rejected (409). Alice got %d and Bob %d.",
                    alice.result(), bob.result())
                .containsExactlyInAnyOrder(303, 409));
  }

  @Check(step = 2, name = "a delete that was confirmed on old data is rejected with 409")
  void staleDeleteReturns409(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    WebForm deleteForm = openDeleteForm(createBrowser(db, "bob"));
    PersonRow newer = ADA.commitChange(db, PHONE, "555-0199");

    WebPage response = deleteForm.pressButton("Delete");

    newer.assertStored(
        db,
        "Ada got a new number while Bob's confirmation page was open. He deleted it without seeing"
            + " it.");
    response.expectStatus(
        409, "Bob's delete was rejected, but his browser is not told of a conflict.");
  }

  @Check(step = 2, name = "a delete of current data succeeds once, and then reports a conflict")
  void deleteSucceedsOnceThenReturns409(Database db) throws Exception {
    PersonRow.insertRows(db, ADA, GRACE);
    WebForm deleteForm = openDeleteForm(createBrowser(db, "bob"));

    WebPage listPage =
        deleteForm.pressButton("Delete").expectStatus(200, "Bob's delete was rejected.");

    assertThat(listPage.getText())
        .withFailMessage(
            "Bob should be back at the list, with Grace and without Ada.\n%s", listPage)
        .contains("Hopper")
        .doesNotContain("555-0101");
    WebPage secondResponse =
        deleteForm
            .pressButton("Delete")
            .expectStatus(409, "Ada was already deleted, and Bob is not told of a conflict.");
    String message =
        TestUser.createBob(db.dataSource())
            .assertConflict(ADA.toGateway()::delete, "Exercise 3.1 is unsolved.")
            .getMessage();
    assertThat(secondResponse.getText())
        .withFailMessage(
            "Bob is not shown the conflict's message, \"%s\"\n%s", message, secondResponse)
        .contains(message);
  }

  @Check(step = 2, name = "a delete without a valid version is a 400, and one that fails is a 500")
  void invalidDeleteReturns400AndFailedDeleteReturns500(Database db) throws Exception {
    PersonRow.insertRows(db, ADA);
    WebTestClient bob = createBrowser(db, "bob");

    BrowserActions.assertRejectsField(
        "id", openDeleteForm(bob).removeField("id").pressButton("Delete"));
    BrowserActions.assertRejectsField(
        "version", openDeleteForm(bob).removeField("version").pressButton("Delete"));
    BrowserActions.assertRejectsField(
        "version", openDeleteForm(bob).overrideField("version", "latest").pressButton("Delete"));
    openDeleteForm(createFailingBrowser(db))
        .pressButton("Delete")
        .expectStatus(500, "The database failed, but the response does not report a server error.");

    ADA.assertStored(db, "A rejected delete changed the row.");
  }

  @Check(step = 2, name = "of a delete and a save that arrive at the same moment, one is rejected")
  void deleteAgainstSave(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    Actor<Integer> alice = addSubmitActor(race, "Alice", LAST_NAME, "King");
    WebTestClient bobBrowser =
        WebTestServer.serveOnCallerThread(new Directory(STUB_CONFLICT_VIEW), race.dataSource())
            .createClient("bob");
    Actor<Integer> bob =
        race.actor("Bob", () -> BrowserActions.submitDeleteForm(bobBrowser, ADA).getStatus());

    race.check(
        db ->
            assertThat(List.of(alice.result(), bob.result()))
                .withFailMessage(
                    "Both saw version 340, so exactly one must be rejected (409). Alice's save got"
                        + " %d and Bob's delete %d.",
                    alice.result(), bob.result())
                .containsOnlyOnce(409)
                .allMatch(status -> status < 500));
  }

  private static WebForm openDeleteForm(WebTestClient user) {
    return user.openPage("/").findRow("Lovelace").clickControl("Delete").findForm("Delete");
  }

  private static Actor<Integer> addSubmitActor(Race race, String name, Field field, String value) {
    WebTestClient user =
        WebTestServer.serveOnCallerThread(new Directory(STUB_CONFLICT_VIEW), race.dataSource())
            .createClient(name);
    return race.actor(
        name, () -> BrowserActions.submitEditForm(user, ADA, field, value).getStatus());
  }

  /** Each browser has a separate application instance, as if behind a load balancer. */
  private static WebTestClient createBrowser(Database db, String user) {
    return WebTestServer.serveOverHttp(new Directory(STUB_CONFLICT_VIEW), db.dataSource())
        .createClient(user);
  }

  private static WebTestClient createFailingBrowser(Database db) {
    return WebTestServer.serveOverHttp(
            new Directory(STUB_CONFLICT_VIEW), TestUser.failFirstWrite(db.dataSource()))
        .createClient("alice");
  }
}
