package course.identity;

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

/** Tests the given pages with the solutions. */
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
  void editUpdatesOneRowAndEscapesMarkup() {
    String name = "<script>'); --";

    WebPage listPage =
        openEditForm(alice, "Lovelace").fillField("lastName", name).pressButton("Save");

    assertThat(getColumn(listPage, 1))
        .containsExactly("Ada " + name, "Ada Yonath", "Alan Turing", "Edna O'Brien");
    assertThat(listPage.selectElements("main script")).isEmpty();
  }

  @Test
  void staleFormDoesNotOverwriteNewRow() {
    WebForm staleForm = openEditForm(bob, "Edna");
    WebForm addForm =
        alice.openPage("/").findRow("Edna").clickControl("Delete").clickControl("Add").findForm();
    addForm
        .fillField("firstName", "Grace")
        .fillField("lastName", "Hopper")
        .fillField("room", "Lab")
        .pressButton("Save");

    WebPage rejection = staleForm.fillField("lastName", "Gébler").pressButton("Save");

    assertThat(rejection.getStatus()).isEqualTo(404);
    assertThat(getInputValue(rejection, "lastName")).isEqualTo("Gébler");
    assertThat(bob.openPage("/").findRow("Grace").getText()).startsWith("5 Grace Hopper Lab");
  }

  @Test
  void movesOneRoom() {
    WebForm form = alice.openPage("/").clickControl("Move").findForm();

    WebPage listPage =
        form.fillField("from", "Attic").fillField("to", "Hut 8").pressButton("Move everyone");

    assertThat(listPage.getText()).contains("People moved: 2");
    assertThat(getColumn(listPage, 2)).containsExactly("Hut 8", "Lab", "Hut 8", "Writers' Room");
  }

  @Test
  void loginIsTakenUntilItsAccountIsRenamed() {
    WebForm openForm =
        bob.openPage("/").clickControl("Accounts").clickControl("New account").findForm();
    WebForm duplicateLoginForm =
        openForm.fillField("login", "ada").fillField("fullName", "Ada Yonath");
    WebPage rejection =
        duplicateLoginForm.pressButton("Save").expectStatus(409, "ada was granted.");
    assertThat(rejection.getText()).contains("The login ada is taken.");
    assertThat(getInputValue(rejection, "fullName")).isEqualTo("Ada Yonath");

    WebForm renameForm =
        alice.openPage("/accounts").findRow("Lovelace").clickControl("Rename").findForm();
    renameForm.fillField("login", "countess").pressButton("Save");

    WebPage listPage = duplicateLoginForm.pressButton("Save");
    assertThat(listPage.findRow("Lovelace").getText()).startsWith("1 countess");
    assertThat(getColumn(listPage, 1)).containsExactly("countess", "alan", "ada");
  }

  @Test
  void addressSubmittedTwiceIsStoredOnce() {
    WebForm earlierForm =
        bob.openPage("/").clickControl("Addresses").clickControl("New address").findForm();
    WebForm form =
        alice.openPage("/addresses/add").findForm().fillField("street", "221B Baker Street");
    form.pressButton("Save");

    assertThat(form.pressButton("Save").getText()).contains("Saved");
    assertThat(getColumn(earlierForm.fillField("street", "Hut 8").pressButton("Save"), 0))
        .containsExactly("1", "501", "502");
  }

  @Test
  void eachUserHasOwnGeneratorAndRestartLeavesGap() {
    assertThat(clickOnIdPage(alice, "Next invoice")).contains("the id 1000.");
    assertThat(clickOnIdPage(bob, "Next invoice")).contains("the id 1003.");
    assertThat(clickOnIdPage(alice, "Next invoice")).contains("the id 1001.");
    assertThat(clickOnIdPage(alice, "Next parcel")).contains("the id 1.");

    clickOnIdPage(alice, "Restart");

    assertThat(clickOnIdPage(alice, "Next invoice")).contains("the id 1006.");
  }

  @ParameterizedTest
  @CsvSource({
    "id, id, seven",
    "firstName, First name, ' '",
    "lastName, Last name, Wolfeschlegelsteinhausenbergerdorff-Lovelace"
  })
  void invalidFieldIsReportedAndChangesNothing(String field, String label, String value)
      throws SQLException {
    List<PersonTable.PersonRow> before = PersonTable.readRows(db);
    WebForm form = openEditForm(alice, "Lovelace").fillField("firstName", "Augusta");

    WebPage response = form.overrideField(field, value).pressButton("Save");

    assertThat(response.expectStatus(400, "A bad value was accepted.").getText()).contains(label);
    assertThat(PersonTable.readRows(db)).isEqualTo(before);
  }

  @Test
  void renamingUnknownAccountReturns404() {
    WebPage response = alice.postForm("/accounts/rename", Map.of("id", 99, "login", "ghost"));

    assertThat(response.getStatus()).isEqualTo(404);
  }

  @Test
  void rejectedFormKeepsInputAndCanBeCorrected() {
    WebPage rejection =
        openEditForm(alice, "Lovelace")
            .fillField("firstName", " ")
            .fillField("lastName", "King")
            .pressButton("Save");

    WebPage listPage = rejection.findForm().fillField("firstName", "Augusta").pressButton("Save");

    assertThat(listPage.findRow("King").getText()).startsWith("1 Augusta King");
  }

  @Test
  void otherAddressWithUsedIdComesBackWithNewId() {
    WebForm form = alice.openPage("/addresses/add").findForm();
    form.fillField("street", "Hut 6").pressButton("Save");

    WebPage rejection = form.fillField("street", "Hut 8").pressButton("Save");

    assertThat(rejection.getStatus()).isEqualTo(409);
    assertThat(getColumn(rejection.findForm().pressButton("Save"), 1)).endsWith("Hut 6", "Hut 8");
  }

  private static String getInputValue(WebPage page, String name) {
    return page.findForm().getValue(name);
  }

  private static WebForm openEditForm(WebTestClient user, String name) {
    return user.openPage("/").findRow(name).clickControl("Edit").findForm();
  }

  private static String clickOnIdPage(WebTestClient user, String button) {
    return user.openPage("/").clickControl("Ids").clickControl(button).getText();
  }

  private static List<String> getColumn(WebPage page, int index) {
    return page.getRows().stream().map(row -> row.get(index)).toList();
  }
}
