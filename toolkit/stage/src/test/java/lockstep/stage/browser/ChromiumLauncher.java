package lockstep.stage.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Launches the Chromium executable on the PATH, so that Playwright downloads no browser. */
final class ChromiumLauncher implements AutoCloseable {
  private static final List<String> EXECUTABLE_NAMES =
      List.of("chromium", "chromium-browser", "google-chrome");

  private final Playwright playwright;
  private final Browser browser;

  ChromiumLauncher() {
    Path executable = findExecutable();
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    browser =
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(executable)
                    .setArgs(List.of("--disable-gpu", "--disable-quic")));
  }

  Browser getBrowser() {
    return browser;
  }

  @Override
  public void close() {
    playwright.close();
  }

  private static Path findExecutable() {
    return EXECUTABLE_NAMES.stream()
        .flatMap(
            name ->
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .map(directory -> Path.of(directory, name)))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "The browser tests need one of " + EXECUTABLE_NAMES + " on the PATH."));
  }
}
