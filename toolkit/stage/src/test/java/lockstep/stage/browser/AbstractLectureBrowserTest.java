package lockstep.stage.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.CourseModule;
import lockstep.race.db.DatabaseEngine;
import lockstep.stage.LectureServerFixture;
import lockstep.stage.reload.SourceSelection;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Base class of the browser tests. A test fails on a browser error or on horizontal overflow. */
abstract class AbstractLectureBrowserTest {
  static final String MARKUP = "<script>alert(1)</script>";

  private static final Path COURSE_ROOT = Path.of("../..");
  private static final double TIMEOUT_MILLIS = 60_000;

  private static ChromiumLauncher chromium;

  @TempDir Path courseDirectory;
  LectureServerFixture server;
  Page page;
  FrameDriver alice;
  FrameDriver bob;
  LectureNotes notes;
  DatabaseEngine engine = DatabaseEngine.H2;
  private final List<String> browserErrors = new ArrayList<>();

  @BeforeAll
  static void launchBrowser() {
    chromium = new ChromiumLauncher();
    PlaywrightAssertions.setDefaultAssertionTimeout(TIMEOUT_MILLIS);
  }

  @AfterAll
  static void closeBrowser() {
    chromium.close();
  }

  @AfterEach
  void stopServerAndAssertNoBrowserErrors(TestInfo test) throws Exception {
    try (LectureServerFixture runningServer = server;
        BrowserContext context = page == null ? null : page.context()) {
      if (context != null) {
        verifyLayout(test.getTestMethod().orElseThrow().getName());
      }
    }
    Assertions.assertThat(browserErrors).isEmpty();
  }

  /** Starts the server like {@code lecture MODULE}, with the starters in the working tree. */
  void startWithStarters(String module) throws Exception {
    copyModule(module);
    startServerAndOpenPage(course -> SourceSelection.ofWorkingTree(course.getModule(module)));
  }

  /**
   * Starts the server like {@code lecture MODULE --live ID}, with the starter in the working tree.
   */
  void startWithLiveExercise(String exercise) throws Exception {
    String module = exercise.substring(0, exercise.indexOf('.'));
    copyModule(module);
    startServerAndOpenPage(
        course ->
            SourceSelection.ofLiveExercise(course.getModule(module), course.getExercise(exercise)));
  }

  /** Starts the server like {@code lecture MODULE --solved}. */
  void startWithSolutions(String module) throws Exception {
    copyModule(module);
    startServerAndOpenPage(course -> SourceSelection.ofSolutions(course.getModule(module)));
  }

  void startServerAndOpenPage(Function<Course, SourceSelection> selector) throws Exception {
    server = new LectureServerFixture(courseDirectory, selector, engine);
    page =
        chromium
            .getBrowser()
            .newContext(new Browser.NewContextOptions().setViewportSize(1280, 720))
            .newPage();
    page.setDefaultTimeout(TIMEOUT_MILLIS);
    page.onConsoleMessage(this::recordConsoleError);
    page.onPageError(browserErrors::add);
    page.onDialog(
        dialog -> {
          browserErrors.add("Unexpected JavaScript dialog: " + dialog.message());
          dialog.dismiss();
        });
    page.onRequest(
        request -> {
          if (!request.url().startsWith(server.getBaseUri().toString())) {
            browserErrors.add("Request to an external URL: " + request.url());
          }
        });
    page.navigate(server.getBaseUri().toString());
    alice = new FrameDriver(page.frameLocator("[name=alice]"));
    bob = new FrameDriver(page.frameLocator("[name=bob]"));
    assertThat(page.locator("#status .code")).hasAttribute("data-version", "1");
  }

  /** Opens the first file of {@code exercise}. */
  SourceEditor openEditor(String exercise) throws IOException {
    return new SourceEditor(
        Course.load(courseDirectory).getExercise(exercise).files().getFirst().workingCopy());
  }

  /** Saves the file and waits until the new version is deployed. */
  void saveAndWaitForReload(SourceEditor editor) throws Throwable {
    runAndWaitForReload(editor::saveFile);
  }

  /** Overwrites the starter with the solution and waits until the new version is deployed. */
  void saveSolution(String exercise) throws Throwable {
    runAndWaitForReload(() -> server.saveSolution(exercise));
  }

  /**
   * Opens the Checks tab and asserts the result of the check whose name contains {@code
   * nameFragment}.
   */
  void assertCheckResult(boolean passed, String nameFragment) {
    page.locator("#score").click();
    assertThat(
            page.locator("#checks > :not(.stale) .check")
                .filter(new Locator.FilterOptions().setHasText(nameFragment)))
        .containsText(passed ? "✓" : "✗");
  }

  /** Waits until all checks of {@code step} of the selected exercise pass. */
  void assertStepPassed(int step) {
    page.locator("#score").click();
    assertThat(page.locator("#checks > :not(.stale) [data-step='" + step + "']"))
        .hasClass("passed");
  }

  void assertExerciseResult(boolean passed) {
    assertThat(page.locator("#score")).containsText(passed ? "✓" : "✗");
  }

  void selectTab(String label) {
    page.getByRole(AriaRole.TAB, new Page.GetByRoleOptions().setName(label).setExact(true)).click();
  }

  /** Opens the application panel labelled {@code label}. */
  FrameDriver openPanel(String label) {
    selectTab(label);
    return new FrameDriver(page.frameLocator("#side iframe[title='" + label + "']"));
  }

  void pressButton(String label) {
    page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(label).setExact(true))
        .click();
  }

  void resetData() {
    String previousVersion = page.locator("html").getAttribute("data-restart");
    pressButton("Reset data");
    assertThat(page.locator("html")).not().hasAttribute("data-restart", previousVersion);
    page.waitForLoadState();
  }

  /** Opens the stepper and selects the race whose name contains {@code nameFragment}. */
  void selectRace(String nameFragment) {
    selectTab("You are the scheduler");
    String id =
        page.locator("#race option")
            .filter(new Locator.FilterOptions().setHasText(nameFragment))
            .getAttribute("value");
    runAndWaitForStepper(() -> page.locator("#race").selectOption(id));
  }

  /** Presses a key for each character, such as {@code "1212"}. */
  void pressStepperKeys(String keys) {
    for (char key : keys.toCharArray()) {
      runAndWaitForStepper(() -> page.keyboard().press(String.valueOf(key)));
    }
  }

  void showFailingSchedule() {
    runAndWaitForStepper(() -> pressButton("Show a failing schedule"));
  }

  void assertText(String selector, String... texts) {
    for (String text : texts) {
      assertThat(page.locator(selector)).containsText(text);
    }
  }

  /** Asserts that two UPDATE statements are completely visible in the element {@code selector}. */
  void assertBothUpdatesVisible(String selector) {
    Locator updates =
        page.locator(selector + " li")
            .filter(new Locator.FilterOptions().setHasText(Pattern.compile("UPDATE \\w+ SET")));
    assertThat(updates).hasCount(2);
    for (Locator update : updates.all()) {
      assertThat(update).isInViewport(new LocatorAssertions.IsInViewportOptions().setRatio(0.98));
    }
  }

  void assertNoText(String selector, String text) {
    assertThat(page.locator(selector)).not().containsText(text);
  }

  /** Waits for Chromium to log an expected status 500, and removes it from the browser errors. */
  void expectServerErrorLogged() {
    page.waitForCondition(() -> browserErrors.removeIf(line -> line.contains("status of 500")));
  }

  void assertMarkupIsEscaped() {
    assertText("#sql", MARKUP);
    assertText("#tables", MARKUP);
  }

  /** Verifies the current layout, and saves screenshots named {@code name} if they are enabled. */
  void verifyLayout(String name) {
    new ScreenshotRecorder(page).verifyLayoutAndCapture(name);
  }

  private void runAndWaitForReload(Executable save) throws Throwable {
    Locator code = page.locator("#status .code");
    String previousVersion = code.getAttribute("data-version");
    save.execute();
    page.locator("#status .code:not([data-version='" + previousVersion + "']), #reload-error pre")
        .waitFor();
    assertThat(page.locator("#reload-error")).isEmpty();
  }

  private void runAndWaitForStepper(Runnable action) {
    page.locator("#scheduler:not(.htmx-request) form#position")
        .evaluate("form => form.dataset.stale = true");
    action.run();
    assertThat(page.locator("form#position:not([data-stale])")).isAttached();
  }

  // Chromium logs every 4xx response as an error, but the applications return 409 and 423 by
  // design.
  private void recordConsoleError(ConsoleMessage message) {
    boolean isClientErrorResponse =
        message.location().contains("/as/")
            && Pattern.matches(".*status of 4\\d\\d.*", message.text());
    if (message.type().equals("error") && !isClientErrorResponse) {
      browserErrors.add(message.text() + " at " + message.location());
    }
  }

  private void copyModule(String number) throws IOException {
    Course course = Course.load(COURSE_ROOT);
    CourseModule module = course.getModule(number);
    notes = LectureNotes.of(module);
    // A module with libraries of its own needs its parent POM to resolve them.
    Files.copy(
        COURSE_ROOT.resolve(CourseLayout.POM_FILE), courseDirectory.resolve(CourseLayout.POM_FILE));
    LectureServerFixture.copyDirectory(module.directory(), courseDirectory.resolve(module.name()));
    LectureServerFixture.copyDirectory(
        module.solutionsDirectory(),
        courseDirectory.resolve(course.toRelativePath(module.solutionsDirectory())));
    // The working tree may contain solved exercises, so restore the starters in the copy.
    LectureServerFixture.copyDirectory(
        module.directory().resolve(CourseLayout.STARTERS_DIRECTORY),
        courseDirectory.resolve(module.name()));
  }
}
