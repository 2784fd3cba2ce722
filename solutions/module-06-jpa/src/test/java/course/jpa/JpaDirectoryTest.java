package course.jpa;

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
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Tests the given pages with the solutions. */
class JpaDirectoryTest {
  @AutoClose private final JpaDirectory application = new JpaDirectory();
  @AutoClose private final Database db = SampleData.of(application);
  private final WebTestServer site = WebTestServer.serveOverHttp(application, db.dataSource());
  private final WebTestClient alice = site.createClient("alice");
  private final WebTestClient bob = site.createClient("bob");

  JpaDirectoryTest() throws Exception {}

  @Test
  void conflictKeepsInputAndSavingAgainLosesNeitherChange() throws SQLException {
    WebForm bobsForm = openEditForm(bob, "Grace Hopper").fillField("name", "<b>Grace</b>");
    alice
        .openPage("/departments")
        .findForm()
        .fillField("oldName", "Research")
        .fillField("newName", "Science")
        .pressButton("Rename");

    WebPage conflictPage =
        bobsForm.pressButton("Save").expectStatus(409, "Alice renamed the department first.");
    assertThat(conflictPage.getText()).contains("Stored now: Grace Hopper, Science.");
    assertThat(conflictPage.findForm().pressButton("Save").selectElements("main b")).isEmpty();
    assertThat(getColumn("SELECT CONCAT(name, ', ', department) FROM person WHERE id = 2"))
        .containsExactly("<b>Grace</b>, Science");
  }

  @Test
  void deletedPersonStaysDeleted() throws SQLException {
    WebForm bobsForm = openEditForm(bob, "Alan Turing").fillField("name", "Alan M. Turing");
    openEditForm(alice, "Alan Turing").pressButton("Delete");

    assertThat(bobsForm.pressButton("Save").expectStatus(409, "Alan was deleted.").getText())
        .contains("Alan M. Turing");
    openEditForm(alice, "Ada Lovelace")
        .pressButton("Delete")
        .expectStatus(409, "Ada has addresses.");
    assertThat(getColumn("SELECT name FROM person ORDER BY id"))
        .containsExactly("Ada Lovelace", "Grace Hopper", "Edna O'Brien");
  }

  @Test
  void editsAddressesWithinTheRules() throws SQLException {
    addAddress("Home").expectStatus(409, "Grace already has a home.");
    addAddress("Work");
    openGracesAddresses()
        .clickControl("Work")
        .findForm()
        .fillField("street", "9 Moth Lane")
        .pressButton("Correct")
        .expectStatus(422, "Her home has that street.");
    openGracesAddresses()
        .clickControl("Work")
        .findForm()
        .fillField("street", "Hut 9")
        .pressButton("Replace");
    openGracesAddresses().findRow("Home").clickControl("Remove");
    openGracesAddresses()
        .findRow("Work")
        .clickControl("Remove")
        .expectStatus(422, "It is her last address.");

    assertThat(getColumn("SELECT street FROM address WHERE person_id = 2"))
        .containsExactly("Hut 9");
  }

  @Test
  void changesOfficeAndBudgets() throws SQLException {
    alice.openPage("/resources").clickControl("Add a desk").clickControl("Move 100 to Travel");
    alice.postForm("/spend", Map.of("id", 1));

    assertThat(getColumn("SELECT desk_count FROM office")).containsExactly("5");
    assertThat(getColumn("SELECT balance FROM budget ORDER BY id")).containsExactly("300", "400");
  }

  @Test
  void rejectsInvalidRequests() {
    assertThat(List.of("/edit?id=99", "/addresses?id=99", "/address?id=99"))
        .allMatch(path -> alice.openPage(path).getStatus() == 404);
    alice.postForm("/add-desk", Map.of("id", 99)).expectStatus(404, "There is no such office.");
    alice
        .postForm("/transfer", Map.of("id", 1, "toId", 1))
        .expectStatus(400, "Both ids are equal.");
    openEditForm(alice, "Ada Lovelace")
        .removeField("version")
        .pressButton("Save")
        .expectStatus(400, "The version is missing.");
  }

  private static WebForm openEditForm(WebTestClient user, String name) {
    return user.openPage("/").clickControl(name).findForm();
  }

  private WebPage openGracesAddresses() {
    return alice.openPage("/").findRow("Grace").clickControl("Addresses");
  }

  private WebPage addAddress(String label) {
    return alice.postForm("/add-address", Map.of("personId", 2, "label", label, "street", "Hut 8"));
  }

  private List<String> getColumn(String sql) throws SQLException {
    return db.column(String.class, sql);
  }
}
