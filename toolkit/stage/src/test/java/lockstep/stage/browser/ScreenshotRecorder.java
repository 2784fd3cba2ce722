package lockstep.stage.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.nio.file.Path;
import java.util.List;

/**
 * Verifies the layout at two viewport sizes, and saves screenshots if {@code
 * -Dlockstep.screenshots=DIR} is set.
 */
record ScreenshotRecorder(Page page) {
  private static final String OUTPUT_DIRECTORY = System.getProperty("lockstep.screenshots");
  private static final String ALL_DOCUMENTS_JS =
      "[document, ...[...document.querySelectorAll('iframe:not(.loading)')].map((frame) =>"
          + " frame.contentDocument)]";
  private static final String OVERFLOWING_ELEMENTS_JS =
      """
        .flatMap((doc) => [doc.documentElement, ...doc.querySelectorAll(".scroll, header")])
        .filter((area) => area?.clientWidth && area.scrollWidth > area.clientWidth)
        .map((area) => area.outerHTML.slice(0, 200))
      """;
  private static final String INVISIBLE_CONTROLS_JS =
      """
        .flatMap((doc) => [...doc.querySelectorAll("a, button, input, select")])
        .filter((control) => getComputedStyle(control).color === getComputedStyle(control).backgroundColor)
        .map((control) => control.outerHTML)
      """;

  /** Fails if an element overflows horizontally, or a control's text has its background colour. */
  void verifyLayoutAndCapture(String screenshotName) {
    for (int height : List.of(1080, 720)) {
      page.setViewportSize(height * 16 / 9, height);
      page.evaluate("new Promise(requestAnimationFrame)");
      if (OUTPUT_DIRECTORY != null) {
        saveScreenshot(screenshotName + "-" + height + "-dark", ColorScheme.DARK);
        saveScreenshot(screenshotName + "-" + height + "-light", ColorScheme.LIGHT);
      }
      assertThat(page.evaluate(ALL_DOCUMENTS_JS + OVERFLOWING_ELEMENTS_JS))
          .as("elements with horizontal overflow in %s at %sp", screenshotName, height)
          .isEqualTo(List.of());
    }
    assertThat(page.evaluate(ALL_DOCUMENTS_JS + INVISIBLE_CONTROLS_JS))
        .as("controls whose text colour equals their background colour")
        .isEqualTo(List.of());
  }

  private void saveScreenshot(String name, ColorScheme scheme) {
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
    page.screenshot(new Page.ScreenshotOptions().setPath(Path.of(OUTPUT_DIRECTORY, name + ".png")));
  }
}
