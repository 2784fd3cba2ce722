package example.boxoffice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Each race of {@link FaultyBoxOfficeRaces} must fail, and for the expected reason. */
class FaultyBoxOfficeRacesTest {
  private static Map<String, String> messagesByRace;

  @BeforeAll
  static void runRaces() {
    messagesByRace =
        EngineTestKit.engine("junit-jupiter")
            .selectors(selectClass(FaultyBoxOfficeRaces.class))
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
    "twoSales, Lost update:",
    "synchronizedSales, Lost update:",
    "selfInvocation, Lost update:",
    "oppositeExchanges, to end a deadlock",
    "lastTicket, Phantom:",
    "auditedSale, Ada waits for a pooled connection"
  })
  void theRaceFails(String race, String expectedText) {
    assertThat(messagesByRace.get(race)).contains(expectedText);
  }
}
