package example.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Each race of {@link FaultyWarehouseRaces} must fail, and for the expected reason. */
class FaultyWarehouseRacesTest {
  private static Map<String, String> messagesByRace;

  @BeforeAll
  static void runRaces() {
    messagesByRace =
        EngineTestKit.engine("junit-jupiter")
            .selectors(selectClass(FaultyWarehouseRaces.class))
            .execute()
            .testEvents()
            .failed()
            .stream()
            .collect(
                Collectors.toMap(
                    event -> event.getTestDescriptor().getDisplayName().replace("(Race)", ""),
                    event ->
                        event
                            .getRequiredPayload(TestExecutionResult.class)
                            .getThrowable()
                            .orElseThrow()
                            .getMessage()));
  }

  @ParameterizedTest
  @CsvSource({
    "twoDeliveries, Lost update:",
    "twoDeliveries, FaultyWarehouse.java:",
    "oppositeMoves, to end a deadlock",
    "poolOfOne, Ada waits for a pooled connection"
  })
  void theRaceFails(String race, String expectedText) {
    assertThat(messagesByRace.get(race)).contains(expectedText);
  }
}
