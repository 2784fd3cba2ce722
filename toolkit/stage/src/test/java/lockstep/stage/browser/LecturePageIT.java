package lockstep.stage.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.util.List;
import lockstep.stage.LectureServerFixture;
import lockstep.stage.reload.SourceSelection;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests the lecture page's module-independent behaviour. */
class LecturePageIT extends AbstractLectureBrowserTest {
  private static final String XSS_PAYLOAD = "<script>alert(1)</script><img src=x onerror=alert(2)>";

  @BeforeEach
  void openFixtureCourse() throws Exception {
    LectureServerFixture.copyDirectory(LectureServerFixture.FIXTURE_COURSE, courseDirectory);
    startServerAndOpenPage(course -> SourceSelection.ofWorkingTree(course.getModule("1")));
  }

  @Test
  void escapesHtmlInEveryPanel() throws Exception {
    alice.fillField("Text", XSS_PAYLOAD).clickControl("Append").assertText(XSS_PAYLOAD);
    assertText("#sql", "<script>alert(1)</script>");
    assertText("#tables", XSS_PAYLOAD);

    server.saveModifiedStarter("1.1", "body + text", "\"" + XSS_PAYLOAD + "\"");
    assertThat(page.locator("#status .code")).hasAttribute("data-version", "2");
    selectRace("both additions");
    pressStepperKeys("11");
    assertText("#scheduler .steps", "<script>alert(1)</script>");

    server.saveModifiedStarter("1.1", "body + text", XSS_PAYLOAD);
    assertText("#reload-error", "<script>alert(1)</script>");
  }

  @Test
  void reloadKeepsFormInput() throws Throwable {
    assertExerciseResult(false);
    bob.fillField("Text", " and rice");

    saveSolution("1.1");
    bob.clickControl("Append");

    assertText("#sql", "CONCAT(body, 'and rice')");
    assertExerciseResult(true);
    resetData();
    assertThat(page.locator("#tables tbody tr").first()).hasText("201 milk");
  }

  @Test
  void stepsRaceByKeyboardAndReplaysItAfterReload() throws Throwable {
    page.keyboard().press("s");
    page.keyboard().type("1212");
    assertText("#scheduler .banner", "This schedule fails", "An addition is gone");
    page.keyboard().press("ArrowLeft");
    assertText("#actor-1", "Ben runs", "UPDATE");
    pressButton("Mermaid");
    assertThat(page.locator("#race-mermaid")).isVisible();

    saveSolution("1.1");

    assertText("#scheduler .banner", "The check passes for this schedule");
    page.reload();
    assertText("#scheduler .banner", "The check passes for this schedule");

    server.saveModifiedStarter(
        "1.1", "sql.update(", "sql.update(\"DELETE FROM note WHERE id = 0\"); sql.update(");
    assertText("#scheduler .banner", "This schedule fails");
    assertText("#adapted", "schedule ABAB exactly, so it ran ABABAB");
  }

  @Test
  void keysActOnVisiblePanelAndKeepSelectedRace() {
    for (String key : List.of("t", "c")) {
      alice.frame().locator("h1").click();
      page.keyboard().type(key + "f");
      assertThat(page.locator("#side.maximized")).isVisible();
      page.keyboard().press("b");
      assertThat(page.locator(".maximized")).hasCount(0);
      assertThat(bob.frame().getByLabel("Text")).isFocused();
    }

    selectRace("both additions");
    page.locator("#race").focus();
    pressStepperKeys("1212");
    page.locator("#race").focus();
    page.keyboard().press("1");
    assertThat(page.locator("#race")).hasValue("1.1/bothAppend");
    page.locator("#back").dblclick();
    assertThat(page.locator("#scheduler .step code")).hasCount(2);
    page.keyboard().press("a");
    assertThat(alice.frame().getByLabel("Text")).isFocused();
  }

  @Test
  void saveKeepsFailedCheckExpanded() throws Exception {
    assertCheckResult(false, "both additions");
    page.locator("#checks summary").click();

    server.saveModifiedStarter("1.1", "body + text", "text + body + \"!\"");

    assertText(".maximized :not(.stale) > details[open]", "!'");
  }

  @Test
  void eighthTabLoadsAndReceivesEvents() {
    Page lastTab = page;
    for (int tabCount = 2; tabCount <= 8; tabCount++) {
      lastTab = page.context().newPage();
      lastTab.navigate(server.getBaseUri().toString());
    }
    assertThat(lastTab.locator("#clock time")).hasText("09:00:00");

    pressButton("+5 min");

    assertThat(lastTab.locator("#clock time")).hasText("09:05:00");
  }

  @Test
  void processesKeysInOrderWhileStepperIsLoading() {
    page.evaluate(
        """
        () => {
          const type = (keys) => [...keys].forEach((key) =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })));
          document.getElementById("scheduler")
            .addEventListener("htmx:afterSwap", () => setTimeout(type, 0, "12"), { once: true });
          type("s12");
        }
        """);

    assertText("#scheduler .banner", "This schedule fails");
  }

  @Test
  void refreshesPanelWhenClockAdvances() {
    FrameDriver panel = openPanel("Time").assertText("T09:00:00Z");

    pressButton("+5 min");

    panel.assertText("T09:05:00Z");

    page.locator("#clock button").click(new Locator.ClickOptions().setClickCount(3).setDelay(40));
    panel.assertText("T09:20:00Z");
  }

  @Test
  void shortcutsFocusAndMaximizePaneAndToggleTheme() {
    page.setViewportSize(1920, 1080);
    page.keyboard().press("b");
    page.keyboard().type("fud");
    page.keyboard().press("Enter");
    bob.assertText("Saved fud");
    page.waitForLoadState();

    bob.locateBody().press("f");
    BoundingBox maximizedBounds = page.locator(".pane.bob").boundingBox();
    page.keyboard().press("d");
    page.keyboard().press("Escape");

    Assertions.assertThat(maximizedBounds.width * maximizedBounds.height).isEqualTo(1920 * 1080);
    assertThat(page.locator(".maximized")).hasCount(0);
    assertThat(bob.frame().locator("html")).hasCSS("color-scheme", "dark");
  }
}
