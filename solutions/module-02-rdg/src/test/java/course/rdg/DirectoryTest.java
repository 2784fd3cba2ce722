package course.rdg;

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
  void addsEditsAndDeletesPersonAndEscapesMarkup() {
    String name = "<script>'); --";
    WebPage added =
        alice
            .openPage("/add")
            .findForm()
            .fillField("firstName", "Bobby")
            .fillField("lastName", name)
            .pressButton("Save");
    assertThat(added.findRow("Bobby").getText()).isEqualTo("Bobby " + name + " Edit Delete");
    assertThat(added.selectElements("main script")).isEmpty();

    WebPage edited = openEditForm(alice, "Bobby").fillField("birthYear", 2007).pressButton("Save");
    assertThat(edited.findRow("Bobby").getText()).contains(name + " 2007");

    assertThat(getNames(edited.findRow("Bobby").clickControl("Delete")))
        .containsExactly("Grace Hopper", "Ada Lovelace", "Edna O'Brien", "Ada Yonath");
  }

  @Test
  void eachSearchButtonUsesItsFinder() {
    assertThat(searchNames("o'b", "Start of last name")).containsExactly("Edna O'Brien");
    assertThat(searchNames("Ada", "First name")).containsExactly("Ada Lovelace", "Ada Yonath");
    assertThat(searchNames("555-0104", "Phone")).containsExactly("Grace Hopper");
    assertThat(searchNames("%", "Start of last name")).isEmpty();
  }

  @Test
  void reportListsEveryPersonOnce() {
    assertThat(alice.openPage("/").clickControl("Phones").getRows())
        .containsExactly(
            List.of("With a phone", "Hopper, Lovelace, O'Brien"),
            List.of("Without a phone", "Yonath"));
  }

  @ParameterizedTest
  @CsvSource({
    "id, id, seven",
    "firstName, First name, ' '",
    "lastName, Last name, Wolfeschlegelsteinhausenbergerdorff-Lovelace",
    "phone, Phone, 555-0101-555-0101-555-0101",
    "birthYear, Born, soon",
    "birthYear, Born, -1",
    "birthYear, Born, 18150"
  })
  void invalidOrMissingFieldIsReportedAndChangesNothing(String field, String label, String value)
      throws SQLException {
    List<PersonRow> before = PersonRow.readRows(db);
    WebForm form = openEditForm(alice, "Lovelace").fillField("firstName", "Augusta");

    WebPage invalidResponse = form.overrideField(field, value).pressButton("Save");
    WebPage missingResponse = form.removeField(field).pressButton("Save");

    assertThat(invalidResponse.expectStatus(400, "A bad value was accepted.").getText())
        .contains(label);
    assertThat(missingResponse.expectStatus(400, "A missing field was accepted.").getText())
        .contains(label);
    assertThat(PersonRow.readRows(db)).isEqualTo(before);
  }

  @Test
  void formForDeletedPersonComesBackAsAddForm() {
    WebForm form = openEditForm(alice, "Lovelace");
    bob.openPage("/").findRow("Lovelace").clickControl("Delete");

    WebPage rejection = form.fillField("lastName", "King").pressButton("Save");

    assertThat(rejection.getStatus()).isEqualTo(404);
    assertThat(getNames(rejection.findForm().pressButton("Save"))).contains("Ada King");
  }

  @ParameterizedTest
  @CsvSource({"/add", "/edit?id=1"})
  void rejectedFormKeepsInputAndCanBeCorrected(String path) {
    WebPage rejection =
        alice
            .openPage(path)
            .findForm()
            .fillField("firstName", "Augusta")
            .fillField("lastName", "King")
            .fillField("birthYear", "soon")
            .pressButton("Save");

    WebPage listPage = rejection.findForm().fillField("birthYear", 1816).pressButton("Save");

    assertThat(listPage.findRow("Augusta King").getText()).contains("1816");
  }

  @ParameterizedTest
  @CsvSource({"/edit, UPDATE", "/delete, DELETE"})
  void rowDeletedBetweenFindAndWriteReturns404(String path, String sqlKeyword) {
    Interceptor concurrentDelete =
        call -> {
          if (call.kind() == CallKind.EXECUTE && call.text().startsWith(sqlKeyword)) {
            db.execute("DELETE FROM person WHERE id = 1");
          }
          return call.proceed();
        };
    WebTestClient carol =
        WebTestServer.serveOverHttp(
                new Directory(), Interceptor.around(db.dataSource(), concurrentDelete))
            .createClient("carol");

    WebPage response =
        carol.postForm(
            path, Map.of("id", 1, "firstName", "A", "lastName", "L", "phone", "", "birthYear", ""));

    assertThat(response.getStatus()).isEqualTo(404);
  }

  @Test
  void solvedModuleStillLosesUpdateAcrossRequests() {
    WebForm aliceForm = openEditForm(alice, "Lovelace");
    WebForm bobForm = openEditForm(bob, "Lovelace");

    assertThat(getNames(aliceForm.fillField("lastName", "King").pressButton("Save")))
        .contains("Ada King");
    assertThat(getNames(bobForm.fillField("phone", "555-0199").pressButton("Save")))
        .doesNotContain("Ada King");
  }

  private static WebForm openEditForm(WebTestClient user, String name) {
    return user.openPage("/").findRow(name).clickControl("Edit").findForm();
  }

  private List<String> searchNames(String text, String button) {
    WebForm form = alice.openPage("/").clickControl("Search").findForm().fillField("text", text);
    return getNames(form.pressButton(button).expectStatus(200, "The search failed."));
  }

  private static List<String> getNames(WebPage page) {
    return page.getRows().stream().map(List::getFirst).toList();
  }
}
