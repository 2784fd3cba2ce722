package course.unitofwork;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import lockstep.checks.web.WebForm;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestClient;
import lockstep.checks.web.WebTestServer;
import lockstep.race.db.Database;
import lockstep.support.host.SampleData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the given Transaction Scripts and pages with the solutions. */
class DirectoryTest {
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
  void addsEditsAndDeletesPersonWithEscapedName() throws SQLException {
    String name = "<script>'); --";
    WebPage added =
        alice
            .openPage("/add")
            .findForm()
            .fillField("name", name)
            .fillField("Home", "1 \"A\" St")
            .pressButton("Add");
    assertThat(added.selectElements("main script")).isEmpty();
    assertThat(openEditForm(alice, name).getValue("Home")).isEqualTo("1 \"A\" St");

    openEditForm(alice, name)
        .fillField("name", "Bobby")
        .fillField("Home", "")
        .fillField("Work", "Hut 9")
        .pressButton("Save");
    assertThat(getStreets("Bobby")).containsExactly("Hut 9");
    assertThat(openEditForm(alice, "Bobby").getValue("version")).isEqualTo("2");

    assertThat(openEditForm(alice, "Bobby").pressButton("Delete").getText())
        .doesNotContain("Bobby");
    assertThat(db.column(String.class, "SELECT street FROM address")).doesNotContain("Hut 9");
  }

  @Test
  void aStaleFormStoresNoneOfItsChanges() throws SQLException {
    WebForm bobsForm = openEditForm(bob, "Grace Hopper");
    openEditForm(alice, "Grace Hopper").fillField("Home", "10 Moth Lane").pressButton("Save");

    assertThat(bobsForm.fillField("Work", "Mark I Hall").pressButton("Save").getStatus())
        .isEqualTo(409);
    assertThat(bobsForm.pressButton("Delete").getStatus()).isEqualTo(409);
    assertThat(getStreets("Grace Hopper")).containsExactly("10 Moth Lane");
  }

  @Test
  void savingUnchangedFormKeepsOtherFormsValid() throws SQLException {
    WebForm bobsForm = openEditForm(bob, "Grace Hopper");
    openEditForm(alice, "Grace Hopper").pressButton("Save");

    bobsForm.fillField("Work", "Mark I Hall").pressButton("Save");

    assertThat(getStreets("Grace Hopper")).containsExactly("9 Moth Lane", "Mark I Hall");
  }

  @Test
  void theLastPersonOnCallCanNeitherLeaveNorBeDeleted() throws SQLException {
    alice.openPage("/").findRow("Ada").clickControl("Go off call");

    assertThat(bob.openPage("/").findRow("Grace").clickControl("Go off call").getStatus())
        .isEqualTo(422);
    assertThat(openEditForm(bob, "Grace Hopper").pressButton("Delete").getStatus()).isEqualTo(422);
    assertThat(getNamesOnCall()).containsExactly("Grace Hopper");

    alice.openPage("/").findRow("Edna").clickControl("Go on call");
    bob.openPage("/").findRow("Grace").clickControl("Go off call");
    assertThat(getNamesOnCall()).containsExactly("Edna O'Brien");
  }

  @Test
  void handOverIsRejectedOrStoredAtomically() throws SQLException {
    WebPage stale = openHandOverPageForAda();
    openEditForm(bob, "Alan Turing").fillField("name", "Alan M. Turing").pressButton("Save");

    WebPage rejected = stale.findRow("Alan").clickControl("Choose");
    assertThat(rejected.expectStatus(409, "Alan had changed.").getNotice()).contains("Person 3");
    assertThat(getNamesOnCall()).containsExactly("Ada Lovelace", "Grace Hopper");

    openHandOverPageForAda().findRow("Alan").clickControl("Choose");
    assertThat(getNamesOnCall()).containsExactly("Grace Hopper", "Alan M. Turing");
  }

  @Test
  void rejectsHandOverToSamePerson() {
    WebPage response =
        alice.postForm("/hand-over", Map.of("id", 1, "version", 1, "toId", 1, "toVersion", 1));

    assertThat(response.expectStatus(400, "Ada handed over to herself.").getText())
        .contains("toId");
  }

  @Test
  void respondsWith404ForUnknownPerson() {
    assertThat(alice.openPage("/edit?id=99").getStatus()).isEqualTo(404);
    assertThat(alice.openPage("/hand-over?id=99").getStatus()).isEqualTo(404);
  }

  @ParameterizedTest
  @CsvSource({
    "id, id, seven",
    "version, version, ''",
    "name, Name, ' '",
    "Work, Work, 1 Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch Road"
  })
  void invalidOrMissingFieldIsNamedAndChangesNothing(String field, String label, String value)
      throws SQLException {
    WebForm form = openEditForm(alice, "Ada Lovelace").fillField("Home", "13 Engine Row");

    WebPage invalid = form.overrideField(field, value).pressButton("Save");
    WebPage missing = form.removeField(field).pressButton("Save");

    assertThat(invalid.expectStatus(400, "An invalid value was accepted.").getNotice())
        .contains('"' + label + '"');
    assertThat(invalid.findForm().getValue("Home")).isEqualTo("13 Engine Row");
    assertThat(missing.expectStatus(400, "A missing field was accepted.").getNotice())
        .contains('"' + label + '"');
    assertThat(getStreets("Ada Lovelace")).containsExactly("12 Engine Row");
  }

  @Test
  void conflictKeepsInputAndSavingAgainLosesNeitherChange() throws SQLException {
    WebForm bobsForm = openEditForm(bob, "Grace Hopper").fillField("Work", "<b>Mark I</b>");
    openEditForm(alice, "Grace Hopper")
        .fillField("name", "Grace Murray")
        .fillField("Home", "")
        .pressButton("Save");
    WebPage conflictPage = bobsForm.pressButton("Save").expectStatus(409, "Alice saved first.");
    assertThat(conflictPage.getText()).contains("Stored now: Grace Murray.");
    conflictPage.findForm().pressButton("Save").expectStatus(200, "The second save was rejected.");
    assertThat(getStreets("Grace Murray")).containsExactly("<b>Mark I</b>");
  }

  @Test
  void editOfDeletedPersonCanBeAddedAsNew() throws SQLException {
    WebForm bobsForm = openEditForm(bob, "Alan Turing").fillField("Work", "Hut 9");
    openEditForm(alice, "Alan Turing").pressButton("Delete");
    bobsForm.pressButton("Save").expectStatus(409, "Alan was deleted.").clickControl("Add");
    assertThat(getStreets("Alan Turing")).containsExactly("36 Tape Street", "Hut 9");
  }

  @Test
  void invalidFormKeepsItsVersion() {
    WebForm bobsForm = openEditForm(bob, "Grace Hopper").fillField("name", " ");
    openEditForm(alice, "Grace Hopper").fillField("Home", "10 Moth Lane").pressButton("Save");
    WebForm returned =
        bobsForm.pressButton("Save").expectStatus(400, "The name is blank.").findForm();
    WebPage conflictPage = returned.fillField("name", "Grace Murray").pressButton("Save");
    assertThat(
            conflictPage
                .expectStatus(409, "Bob never saw Alice's change.")
                .findForm()
                .getValue("Home"))
        .isEqualTo("10 Moth Lane");
  }

  @Test
  void invalidAddFormComesBackFilledIn() throws SQLException {
    WebForm form =
        alice.openPage("/add").findForm().fillField("name", " ").fillField("Home", "3 Orbit Way");
    form.pressButton("Add").findForm().fillField("name", "Mary").pressButton("Add");
    assertThat(getStreets("Mary")).containsExactly("3 Orbit Way");
  }

  private static WebForm openEditForm(WebTestClient user, String name) {
    return user.openPage("/").clickControl(name).findForm();
  }

  private WebPage openHandOverPageForAda() {
    return alice.openPage("/").findRow("Ada").clickControl("Hand over");
  }

  private List<String> getNamesOnCall() throws SQLException {
    return db.column(String.class, "SELECT name FROM person WHERE on_call ORDER BY id");
  }

  private List<String> getStreets(String name) throws SQLException {
    return db.column(
        String.class,
        "SELECT street FROM address JOIN person p ON p.id = person_id WHERE name = ? ORDER BY"
            + " label",
        name);
  }
}
