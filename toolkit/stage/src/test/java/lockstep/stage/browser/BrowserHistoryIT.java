package lockstep.stage.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests Back, Forward, reload and double click in the application of every module. */
class BrowserHistoryIT extends AbstractLectureBrowserTest {
  private final List<String> postedUrls = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "1, Edit, Lovelace, Last name",
    "2, Edit, Lovelace, Last name",
    "3, Edit, Lovelace, Last name",
    "4, Grace Hopper, Hopper, Name",
    "5, Edit, Lovelace, Last name"
  })
  void keepsFormsAndNeverRepeatsPost(String module, String control, String row, String field)
      throws Exception {
    startWithSolutions(module);
    alice.clickControl(control, row).fillField(field, "Draft");
    page.onRequest(
        request -> {
          if (request.method().equals("POST") && request.url().contains("/as/")) {
            postedUrls.add(request.url());
          }
        });

    page.reload();
    alice.assertFieldValue(field, "Draft");

    // The rejected form is the response to a POST, with no redirect.
    alice.fillField(field, " ").clickControl("Save").assertText("is empty");
    alice.fillField(field, "Noether").doubleClickButton("Save").assertText("Saved", "Noether");

    page.goBack();
    alice.assertText("is empty").assertFieldValue(field, "Noether");
    page.reload();
    alice.assertText("is empty").locateBody().press("c");
    assertThat(page.locator("#checks")).isVisible();
    page.goBack();
    alice.assertNoText("is empty").assertFieldValue(field, " ");
    page.goForward();
    page.goForward();
    alice.assertText("Saved", "Noether");
    Assertions.assertThat(postedUrls).hasSize(2);

    alice.openPath("/");
    resetData();
    alice.locateBody().evaluate("body => body.dataset.stale = true");
    page.goBack();
    assertThat(alice.frame().locator("body:not([data-stale])")).containsText(row);
    alice.assertNoText("Saved").assertNoText("Noether");
  }
}
