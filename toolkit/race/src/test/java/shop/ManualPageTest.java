package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lockstep.race.RaceExtension;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

/** The explorer's manual page shows this package's code, and what JUnit prints for it. */
class ManualPageTest {
  private static final Path PAGE = Path.of("../../docs/race-explorer.md");

  @Test
  void thePageShowsTheRealCodeAndItsRealFailure() throws IOException {
    assertThat(Files.readString(PAGE))
        .contains(
            readSource("Shop", "record"),
            readSource("ShopTestCase", "  @RaceTest").replaceAll("}\n$", ""))
        .contains(runAndGetFailures().getFirst());
  }

  @Test
  void aTokenRunsOnlyItsOwnSchedule() {
    System.setProperty(RaceExtension.REPLAY_PROPERTY, "theLastLampIsSoldOnce:AAB");
    try {
      assertThat(runAndGetFailures()).isEmpty();
    } finally {
      System.clearProperty(RaceExtension.REPLAY_PROPERTY);
    }
  }

  private static List<String> runAndGetFailures() {
    return EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(ShopTestCase.class))
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.started(1))
        .failed()
        .map(event -> event.getRequiredPayload(TestExecutionResult.class))
        .map(result -> result.getThrowable().orElseThrow().getMessage())
        .toList();
  }

  private static String readSource(String className, String from) throws IOException {
    String text = Files.readString(Path.of("src/test/java/shop", className + ".java"));
    return text.substring(text.indexOf(from));
  }
}
