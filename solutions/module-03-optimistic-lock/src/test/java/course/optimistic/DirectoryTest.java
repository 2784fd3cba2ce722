package course.optimistic;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import lockstep.checks.web.WebForm;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestClient;
import lockstep.checks.web.WebTestServer;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.Interceptor;
import lockstep.support.host.SampleData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the given pages with the solutions. */
class DirectoryTest {
  private static final String MARKUP = "\"><script>'); --";

  private final Database db = SampleData.of(new Directory());
  private final WebTestServer site = WebTestServer.serveOverHttp(new Directory(), db.dataSource());
  private final WebTestClient alice = site.createClient("alice");
  private final WebTestClient bob = site.createClient("bob");

  DirectoryTest() throws Exception {}

  @AfterEach
  void dropDatabase() throws SQLException {
    db.close();
  }

  @Test
  void escapesMarkupOnAddMergeAndDeletePages() {
    alice
        .openPage("/add")
        .findForm()
        .fillField("firstName", "Bobby")
        .fillField("lastName", MARKUP)
        .pressButton("Add");
    WebForm bobForm = openEditForm(bob, "Bobby");
    openEditForm(alice, "Bobby").fillField("phone", MARKUP + 1).pressButton("Save");

    WebPage screen = bobForm.fillField("phone", MARKUP + 2).pressButton("Save");
    WebPage listPage =
        screen.findForm().selectCheckbox("phone", MARKUP + 2).pressButton("Save merge");
    WebPage deletePage = listPage.findRow("Bobby").clickControl("Delete");

    assertThat(listPage.findRow("Bobby").getText()).contains("Bobby " + MARKUP, MARKUP + 2);
    assertThat(List.of(screen, listPage, deletePage, bob.openPage("/phones")))
        .allSatisfy(page -> assertThat(page.selectElements("main script")).isEmpty());
    assertThat(deletePage.findForm("Delete").pressButton("Delete").getText())
        .doesNotContain("Bobby");
  }

  @Test
  void unresolvedConflictIsNotSaved() throws SQLException {
    WebForm bobForm = openEditForm(bob, "Hopper");
    openEditForm(alice, "Hopper").fillField("lastName", "Murray").pressButton("Save");
    WebForm mergeForm = bobForm.fillField("lastName", "Brewster").pressButton("Save").findForm();
    List<PersonRow> before = PersonRow.readRows(db);

    BrowserActions.assertRejectsField(
        "lastName", mergeForm.removeField("lastName").pressButton("Save merge"));

    assertThat(PersonRow.readRows(db)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "/add, Add, firstName, First name", "/add, Add, phone, Phone",
        "/edit?id=1, Save, lastName, Last name", "/edit?id=1, Save, was.phone, was.phone",
    "/delete?id=1, Delete, id, id", "/phones, Save all, id, id",
        "/phones, Save all, version.3, version.3", "/phones, Save all, phone.3, Edna O'Brien",
    "/addresses, Save address 1, id, id", "/addresses, Save address 1, token, token",
        "/addresses, Save address 1, street, Street", "/addresses, Save address 1, city, City"
  })
  void missingMalformedOrOversizedFieldIsReportedAndChangesNothing(
      String path, String button, String field, String label) throws SQLException {
    List<?> before = readAllRows();

    List<WebPage> responses =
        List.of(
            openFilledForm(path, button).removeField(field).pressButton(button),
            openFilledForm(path, button).overrideField(field, "1\n2").pressButton(button),
            openFilledForm(path, button).overrideField(field, "9".repeat(41)).pressButton(button));

    for (WebPage response : responses) {
      assertThat(response.expectStatus(400, "An invalid field was accepted.").getText())
          .contains('"' + label + '"');
    }
    assertThat(readAllRows()).isEqualTo(before);
  }

  @Test
  void addressConflictShowsSubmittedAndStoredValues() {
    String button = "Save address 1";
    WebForm bobForm = bob.openPage("/addresses").findForm(button);
    alice
        .openPage("/addresses")
        .findForm(button)
        .fillField("street", "1 King's Parade")
        .pressButton(button);

    WebPage conflictPage = bobForm.fillField("city", MARKUP).pressButton(button);

    assertThat(conflictPage.getNotice()).contains("1 King's Parade, London");
    assertThat(conflictPage.findForm(button).getValue("city")).isEqualTo(MARKUP);
    assertThat(conflictPage.findForm(button).getValue("street")).isEqualTo("1 King's Parade");
    assertThat(conflictPage.findForm(button).pressButton(button).getStatus()).isEqualTo(200);
  }

  @Test
  void normalizingConstantlyUpdatedRowReturns409() throws SQLException {
    Interceptor concurrentUpdate =
        call -> {
          if (call.kind() == CallKind.EXECUTE && call.text().startsWith("UPDATE")) {
            db.execute("UPDATE person SET version = version + 1 WHERE id = 2");
          }
          return call.proceed();
        };
    WebTestClient carol =
        WebTestServer.serveOverHttp(
                new Directory(), Interceptor.around(db.dataSource(), concurrentUpdate))
            .createClient("carol");

    WebPage response = carol.postForm("/phones/normalize", Map.of());

    assertThat(response.expectStatus(409, "No conflict.").getText())
        .contains("Nothing was normalized.");
    assertThat(db.value(String.class, "SELECT phone FROM person WHERE id = 2"))
        .isEqualTo("555 0102");
  }

  @Test
  void invalidAddFormComesBackFilledIn() {
    WebForm returned =
        openFilledForm("/add", "Add")
            .fillField("lastName", " ")
            .fillField("phone", MARKUP)
            .pressButton("Add")
            .findForm();
    WebPage listPage = returned.fillField("lastName", "Turing").pressButton("Add");
    assertThat(listPage.findRow("Alan Turing").getText()).contains(MARKUP);
  }

  @ParameterizedTest
  @CsvSource({
    "/edit?id=1, Save, lastName, phone",
    "/phones, Save all, phone.1, phone.2",
    "/addresses, Save address 1, street, city"
  })
  void invalidFormKeepsItsInputAndItsVersion(
      String path, String button, String invalidField, String validField) {
    WebForm bobForm = bob.openPage(path).findForm(button).fillField(validField, MARKUP);
    alice.openPage(path).findForm(button).fillField(invalidField, "By Alice").pressButton(button);
    WebForm returned =
        bobForm.overrideField(invalidField, "9".repeat(41)).pressButton(button).findForm(button);
    assertThat(returned.getValue(invalidField)).isEqualTo("9".repeat(41));
    assertThat(returned.getValue(validField)).isEqualTo(MARKUP);
    WebPage conflictPage = returned.fillField(invalidField, "By Bob").pressButton(button);
    assertThat(conflictPage.expectStatus(409, "Bob overwrote Alice's save.").getText())
        .contains("By Alice");
  }

  @ParameterizedTest
  @CsvSource({
    "/edit?id=1, Save, phone",
    "/phones, Save all, phone.1",
    "/addresses, Save address 1, city"
  })
  void formThatIsSentTwiceIsStoredOnceAndReportsSuccess(String path, String button, String field)
      throws SQLException {
    WebForm form = alice.openPage(path).findForm(button).fillField(field, "7");
    String firstNotice = form.pressButton(button).getNotice();
    List<?> afterFirstRequest = readAllRows();
    assertThat(
            form.pressButton(button)
                .expectStatus(200, "The form conflicts with itself.")
                .getNotice())
        .isEqualTo(firstNotice);
    assertThat(form.fillField(field, "8").pressButton(button).getStatus()).isEqualTo(409);
    assertThat(readAllRows()).isEqualTo(afterFirstRequest);
  }

  @Test
  void equalEditByAnotherUserIsStillAConflict() {
    WebForm bobForm = openEditForm(bob, "Hopper").fillField("phone", "7");
    openEditForm(alice, "Hopper").fillField("phone", "7").pressButton("Save");
    assertThat(bobForm.pressButton("Save").getStatus()).isEqualTo(409);
  }

  @Test
  void phoneConflictKeepsEditedNumbersAndShowsOtherStoredOnes() {
    WebForm bobForm = bob.openPage("/phones").findForm("Save all").fillField("phone.1", "Bob 1");
    alice
        .openPage("/phones")
        .findForm("Save all")
        .fillField("phone.1", "Alice 1")
        .fillField("phone.2", "Alice 2")
        .pressButton("Save all");
    WebPage conflictPage = bobForm.pressButton("Save all");
    assertThat(conflictPage.getNotice()).contains("Ada Lovelace (Alice 1)");
    assertThat(conflictPage.clickControl("Save all").getText()).contains("Bob 1", "Alice 2");
  }

  private WebForm openFilledForm(String path, String button) {
    WebForm form = alice.openPage(path).findForm(button);
    return path.equals("/add")
        ? form.fillField("firstName", "Alan").fillField("lastName", "Turing")
        : form;
  }

  private List<?> readAllRows() throws SQLException {
    return List.of(PersonRow.readRows(db), db.rows("SELECT * FROM address ORDER BY id"));
  }

  private static WebForm openEditForm(WebTestClient user, String name) {
    return user.openPage("/").findRow(name).clickControl("Edit").findForm();
  }
}
