package course.optimistic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.Function;
import lockstep.checks.web.WebForm;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestClient;
import lockstep.checks.web.WebTestServer;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.jdbc.CallKind;
import lockstep.support.WebApplication;

/** Browser actions that several checks share. */
final class BrowserActions {
  static final String FORM_CONTENT_TYPE = "application/x-www-form-urlencoded";

  private BrowserActions() {}

  static WebForm openEditForm(WebTestClient user, PersonRow row) {
    return user.openPage("/edit?id=" + row.id())
        .expectStatus(200, "The edit form does not open.")
        .findForm("Save");
  }

  /** Submits a form that was opened on {@code original}, without following a redirect. */
  static WebPage submitEditForm(WebTestClient user, PersonRow original, Field field, String value) {
    String fields =
        "id=%d&version=%d&%s&was.%s"
            .formatted(
                original.id(),
                original.version(),
                PersonForm.encoded(original.details().with(field, value)),
                PersonForm.encoded(original.details()).replace("&", "&was."));
    return user.createRequest("POST", "/edit").body(FORM_CONTENT_TYPE, fields).send();
  }

  /** Submits the confirmation of a delete that showed {@code row}, without following a redirect. */
  static WebPage submitDeleteForm(WebTestClient user, PersonRow row) {
    return user.createRequest("POST", "/delete")
        .body(FORM_CONTENT_TYPE, "id=%d&version=%d".formatted(row.id(), row.version()))
        .send();
  }

  /** Fails each statement of {@code request} in a separate run. The status must then be 500. */
  static void assertEachFailureReturns500(
      Race race, WebApplication application, Function<WebTestClient, WebPage> request) {
    race.failEachCall(CallKind.EXECUTE);
    WebTestClient browser =
        WebTestServer.serveOnCallerThread(application, race.dataSource()).createClient("alice");
    Actor<Integer> alice = race.actor("Alice", () -> request.apply(browser).getStatus());
    race.check(
        db ->
            assertThat(alice.result() == 500)
                .withFailMessage(
                    "Alice got status %d. It must be 500 exactly if the database fails.",
                    alice.result())
                .isEqualTo(!alice.injectedFailures().isEmpty()));
  }

  static void assertRejectsField(String field, WebPage response) {
    response.expectStatus(
        400, "The field \"" + field + "\" was missing or malformed, and the user is not told so.");
    String label =
        Arrays.stream(Field.values())
            .filter(each -> each.key().equals(field))
            .map(each -> '"' + each.label() + '"')
            .findFirst()
            .orElse(field);
    assertThat(response.getText())
        .withFailMessage("The error page does not name the field \"%s\".\n%s", field, response)
        .containsAnyOf(field, label);
  }
}
