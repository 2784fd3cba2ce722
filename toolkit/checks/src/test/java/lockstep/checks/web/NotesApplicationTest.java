package lockstep.checks.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import lockstep.race.db.Database;
import lockstep.support.host.SampleData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(TransportKind.class)
class NotesApplicationTest {
  @Parameter TransportKind transport;

  private Database db;
  private WebTestClient alice;
  private WebTestClient bob;

  @BeforeEach
  void startApplication() throws Exception {
    db = SampleData.of(new NotesApplication());
    WebTestServer server = transport.createServer(new NotesApplication(), db.dataSource());
    alice = server.createClient("alice");
    bob = server.createClient("bob");
  }

  @AfterEach
  void closeDatabase() throws SQLException {
    db.close();
  }

  @Test
  void rejectsSecondSaveOfSameVersion() throws SQLException {
    WebForm aliceForm = openMilkNoteForm(alice);
    WebForm bobForm = openMilkNoteForm(bob);

    WebPage savedPage = aliceForm.fillField("body", "Buy tea").pressButton("Save");
    WebPage conflictPage = bobForm.fillField("body", "Buy coffee").pressButton("Save");

    assertThat(savedPage.getNotice()).isEqualTo("Saved Buy tea");
    assertThat(savedPage.getRows().getFirst()).containsExactly("Buy tea", "301", "Edit", "Delete");
    assertThat(conflictPage.getStatus()).isEqualTo(409);
    assertThat(selectNoteBodies()).containsExactly("Buy tea", "Call O'Brien");
  }

  @Test
  void rowButtonSubmitsFormOfItsRow() throws SQLException {
    alice.openPage("/").findRow("O'Brien").clickControl("Delete");

    assertThat(selectNoteBodies()).containsExactly("Buy milk");
  }

  @Test
  void escapesHtmlInUserInput() {
    String input = "\"><script>x('é&=%+😀')</script>";

    WebPage list = openMilkNoteForm(alice).fillField("body", input).pressButton("Save");

    assertThat(list.selectElements("main script")).isEmpty();
    assertThat(list.getNotice()).endsWith(input);
    assertThat(list.findRow(input).clickControl("Edit").findForm().getValue("body"))
        .isEqualTo(input);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id=201&body=x                              | "version" is missing
          id=201&body=x&version=3e2                  | "version" must be a whole number
          id=201&body=x&version=99999999999999999999 | "version" has too many digits
          id=201&id=202&body=x&version=300           | "id" was sent more than once
          id=201&body=+&version=300                  | "body" is empty
          id=201&body=a%00b&version=300              | "body" contains a line break
          id=201&body=%FF&version=300                | "body" is not valid
          id=201&body=%z&version=300                 | "body" is not valid
          """)
  void rejectsInvalidFieldByNameWithoutUpdatingRows(String requestBody, String expectedMessage)
      throws SQLException {
    WebPage page =
        alice
            .createRequest("POST", "/edit")
            .body("application/x-www-form-urlencoded", requestBody)
            .send();

    assertThat(page.getStatus()).isEqualTo(400);
    assertThat(page.getNotice()).contains(expectedMessage);
    assertThat(selectNoteBodies()).containsExactly("Buy milk", "Call O'Brien");
  }

  @ParameterizedTest
  @CsvSource({"40, 200, Saved", "41, 400, \"body\" is longer than 40", "1100000, 413, \"body\""})
  void enforcesMaxFieldLength(int length, int status, String notice) {
    WebPage page =
        alice.postForm("/edit", Map.of("id", 201, "version", 300, "body", "x".repeat(length)));

    assertThat(page.getStatus()).isEqualTo(status);
    assertThat(page.getNotice()).contains(notice);
  }

  @Test
  void expectStatusFailureIncludesPageText() {
    WebPage page = openMilkNoteForm(alice).removeField("version").pressButton("Save");

    assertThatThrownBy(() -> page.expectStatus(200, "Alice could not save."))
        .hasMessage(
            """
            Alice could not save.
            Expected status 200.
            POST /as/alice/edit returned 400: Error The field "version" is missing.\
            """);
  }

  @Test
  void failsOnMissingOrAmbiguousElement() {
    assertThatThrownBy(() -> openMilkNoteForm(alice).fillField("version", 1))
        .hasMessageContaining("no field \"version\"");
    assertThatThrownBy(() -> alice.openPage("/").clickControl("Edit"))
        .hasMessageContaining("more than one link");
    assertThatThrownBy(() -> alice.openPage("/").findRow("tea"))
        .hasMessageContaining("no row with \"tea\"");
  }

  private static WebForm openMilkNoteForm(WebTestClient user) {
    return user.openPage("/").findRow("milk").clickControl("Edit").findForm();
  }

  private List<String> selectNoteBodies() throws SQLException {
    return db.column(String.class, "SELECT body FROM note ORDER BY id");
  }
}
