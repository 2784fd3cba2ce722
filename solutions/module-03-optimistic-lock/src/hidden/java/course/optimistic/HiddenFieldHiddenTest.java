package course.optimistic;

import static course.optimistic.Field.FIRST_NAME;
import static course.optimistic.Field.LAST_NAME;
import static course.optimistic.Field.PHONE;
import static course.optimistic.PersonRow.ALAN;
import static course.optimistic.PersonRow.MARY;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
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
class HiddenFieldHiddenTest {
  private static final PersonRow LARGE_ROW =
      new PersonRow(1L << 33, 1L << 34, PersonRow.SPECIAL_TEXT);

  @Check(step = 1, name = "a form needs exactly the row's version, even if it changes no value")
  void saveRequiresEqualVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN);
    WebTestClient bob = createSite(db.dataSource()).createClient("bob");
    for (long version :
        List.of(ALAN.version() - 1, ALAN.version() + 1, -1L, ALAN.version() + (1L << 32))) {
      for (String phone : List.of(ALAN.details().phone(), "555-0199")) {
        BrowserActions.submitEditForm(bob, ALAN.withVersion(version), PHONE, phone)
            .expectStatus(
                409,
                "The row is at version %d, and the form has %d."
                    .formatted(ALAN.version(), version));
      }
    }
    ALAN.assertStored(db, "A rejected form changed the row.");
  }

  @Check(step = 1, name = "a form with a 64-bit id and version is saved, and leads to the list")
  void savesLargeIdAndVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN, LARGE_ROW);
    WebPage listPage =
        BrowserActions.openEditForm(createSite(db.dataSource()).createClient("bob"), LARGE_ROW)
            .fillField("phone", "")
            .pressButton("Save");
    LARGE_ROW.withSavedValue(PHONE, "").assertStored(db, "Bob removed the phone number.");
    assertThat(listPage.getText())
        .withFailMessage("After the save, Bob is not back at the list.\n%s", listPage)
        .contains("Turing");
  }

  @Check(step = 1, name = "the ConflictView gets the form's own values, not the stored ones")
  void passesFormValuesToView(Database db) throws Exception {
    PersonRow.insertRows(db, MARY);
    ConflictView view =
        (conflict, rejected, original) ->
            new Page("Conflict").add(new Table().row(rejected.getDetails(), original));
    WebTestClient bob =
        WebTestServer.serveOnCallerThread(new Directory(view), db.dataSource()).createClient("bob");
    WebForm form = BrowserActions.openEditForm(bob, MARY).fillField("firstName", "May");
    MARY.commitChange(db, PHONE, "555-0199");
    List<String> expected =
        List.of(MARY.details().with(FIRST_NAME, "May").toString(), MARY.details().toString());

    List<List<String>> actual = form.pressButton("Save").getRows();
    assertThat(actual)
        .withFailMessage("The view needs %s, but got %s.", expected, actual)
        .containsExactly(expected);
  }

  @Check(step = 1, name = "a save that happens while the form is being built is not lost")
  void formComesFromOneRead(Race race) throws Exception {
    WebTestClient browser = createSite(race.dataSource()).createClient("bob");
    Actor<Void> alice = addRenameActor(race);
    race.actor(
        "Bob",
        () ->
            BrowserActions.openEditForm(browser, ALAN)
                .fillField("phone", "555-0199")
                .pressButton("Save")
                .getStatus());
    race.check(
        db ->
            assertThat(ALAN.findStored(db).orElseThrow().details().lastName())
                .withFailMessage(
                    "Alice's save is gone. Bob's form had her version, but not her values.")
                .isEqualTo(alice.succeeded() ? "Smith" : "Turing"));
  }

  @Check(step = 1, name = "one servlet serves two concurrent requests without mixing them")
  void sharedServletKeepsRequestsApart(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ALAN, MARY));
    WebTestServer site = createSite(race.dataSource());
    List<PersonRow> staleRows = List.of(ALAN.withVersion(1), MARY.withVersion(1));
    for (PersonRow row : staleRows) {
      String name = row.details().firstName();
      WebTestClient browser = site.createClient(name);
      Actor<String> actor =
          race.actor(
              name,
              () -> BrowserActions.submitEditForm(browser, row, PHONE, "").getRows().toString());
      String expected =
          List.of(List.of(row.id(), row.details().with(PHONE, ""), row.details())).toString();
      race.check(
          db ->
              assertThat(actor.result())
                  .withFailMessage(
                      "%s's conflict page must show %s, but shows %s. All requests share the servlet's fields.",
                      name, expected, actor.result())
                  .isEqualTo(expected));
    }
  }

  @Check(step = 1, name = "a database failure while the edit form is opened is a 500")
  void failedEditPageReturns500(Race race) throws Exception {
    assertEachFailureReturns500(race, user -> user.openPage("/edit?id=" + ALAN.id()));
  }

  @Check(step = 1, name = "a database failure during a stale save is a 500")
  void failedStaleSaveReturns500(Race race) throws Exception {
    assertEachFailureReturns500(
        race, user -> BrowserActions.submitEditForm(user, ALAN.withVersion(1), PHONE, ""));
  }

  @Check(step = 2, name = "a delete needs exactly the row's version, and is told who changed it")
  void deleteRequiresEqualVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN, LARGE_ROW);
    WebTestClient bob = createSite(db.dataSource()).createClient("bob");
    for (long version :
        List.of(ALAN.version() - 1, ALAN.version() + 1, 0L, ALAN.version() + (1L << 32))) {
      PersonRow stale = ALAN.withVersion(version);
      WebPage response =
          BrowserActions.submitDeleteForm(bob, stale)
              .expectStatus(
                  409,
                  "The row is at version %d, and the form has %d."
                      .formatted(ALAN.version(), version));
      String message =
          TestUser.createBob(db.dataSource())
              .assertConflict(stale.toGateway()::delete, "Exercise 3.1 is unsolved.")
              .getMessage();
      assertThat(response.getText())
          .withFailMessage("Bob is not shown \"%s\"\n%s", message, response)
          .contains(message);
    }
    bob.openPage("/delete?id=" + LARGE_ROW.id())
        .clickControl("Delete")
        .expectStatus(200, "A current delete with a 64-bit version was rejected.");
    assertThat(PersonRow.readRows(db))
        .withFailMessage("Only Alan should be left, but the rows are %s.", PersonRow.readRows(db))
        .containsExactly(ALAN);
  }

  @Check(step = 2, name = "each confirmation page has its own version")
  void eachDeleteTabCarriesItsOwnVersion(Database db) throws Exception {
    PersonRow.insertRows(db, ALAN);
    WebTestClient bob = createSite(db.dataSource()).createClient("bob");
    WebPage oldTab = bob.openPage("/delete?id=" + ALAN.id());
    ALAN.commitChange(db, PHONE, "555-0199");
    WebPage newTab = bob.openPage("/delete?id=" + ALAN.id());
    oldTab.clickControl("Delete").expectStatus(409, "Bob's old tab never showed the new number.");
    newTab.clickControl("Delete").expectStatus(200, "Bob's new tab was rejected.");
  }

  @Check(step = 2, name = "a delete removes only the state that its page showed")
  void confirmationComesFromOneRead(Race race) throws Exception {
    WebTestClient browser = createSite(race.dataSource()).createClient("bob");
    Actor<Void> alice = addRenameActor(race);
    Actor<String> bob =
        race.actor(
            "Bob",
            () -> {
              WebPage page = browser.openPage("/delete?id=" + ALAN.id());
              page.clickControl("Delete");
              return page.getText();
            });
    race.check(
        db -> {
          if (ALAN.findStored(db).isEmpty()) {
            String lastName = alice.succeeded() ? "Smith" : "Turing";
            assertThat(bob.result())
                .withFailMessage(
                    "Bob deleted Alan %s, but his page said: %s", lastName, bob.result())
                .contains(lastName);
          }
        });
  }

  @Check(step = 2, name = "of two deletes that arrive at the same moment, one is rejected")
  void deleteAgainstDelete(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ALAN));
    WebTestServer site = createSite(race.dataSource());
    List<Actor<Integer>> actors = new ArrayList<>();
    for (String name : List.of("Alice", "Bob")) {
      WebTestClient browser = site.createClient(name);
      actors.add(
          race.actor(name, () -> BrowserActions.submitDeleteForm(browser, ALAN).getStatus()));
    }
    race.check(
        db -> {
          List<Integer> statuses = actors.stream().map(Actor::result).toList();
          assertThat(statuses)
              .withFailMessage(
                  "One delete must redirect and the other get 409, but the statuses are %s.",
                  statuses)
              .containsOnlyOnce(409)
              .anyMatch(status -> status / 100 == 3);
        });
  }

  @Check(step = 2, name = "a database failure while the confirmation is opened is a 500")
  void failedDeletePageReturns500(Race race) throws Exception {
    assertEachFailureReturns500(race, user -> user.openPage("/delete?id=" + ALAN.id()));
  }

  private static Actor<Void> addRenameActor(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ALAN));
    PersonRDG copy = ALAN.toEditedGateway(LAST_NAME, "Smith");
    return race.actor(
            "Alice", () -> TestUser.createAlice(race.dataSource()).runInTransaction(copy::update))
        .mayThrow(LostUpdateException.class);
  }

  private static void assertEachFailureReturns500(
      Race race, Function<WebTestClient, WebPage> request) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ALAN));
    BrowserActions.assertEachFailureReturns500(
        race, new Directory(HiddenFieldTest.STUB_CONFLICT_VIEW), request);
  }

  private static WebTestServer createSite(DataSource dataSource) {
    return WebTestServer.serveOnCallerThread(
        new Directory(HiddenFieldTest.STUB_CONFLICT_VIEW), dataSource);
  }
}
