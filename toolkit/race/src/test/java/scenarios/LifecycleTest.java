package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static scenarios.BankQueries.runAutoCommit;
import static scenarios.RaceAssertions.assertFailsWith;
import static scenarios.RaceAssertions.assertPasses;
import static scenarios.RaceAssertions.createScenario;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.RaceTest;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.platform.testkit.engine.EngineTestKit;

/** What happens around the actors of each schedule. */
class LifecycleTest {
  // Unlike a static field, a system property is the same for every copy of this class.
  private static final String EVENTS = "scenarios.events";

  static class OuterTestCase {
    DataSource source;

    @BeforeEach
    void connect(Race race, TestInfo test) {
      source = race.dataSource();
      recordEvent(test.getDisplayName());
    }

    @AfterEach
    void finishOuter() throws SQLException {
      recordEvent("outer" + runAutoCommit(source, "SELECT COUNT(*) FROM grant_row"));
    }

    @Nested
    class InnerTestCase {
      @BeforeEach
      void startInner() {
        recordEvent("before");
      }

      @AfterEach
      void finishInner() {
        recordEvent("inner");
      }

      @RaceTest
      void run(Race race) {
        race.<AutoCloseable>closeAfterSchedule(() -> recordEvent("closed"));
        race.actor("Ada", () -> runAutoCommit(source, "INSERT INTO grant_row VALUES ('a')"));
        race.actor("Bo", () -> runAutoCommit(source, "INSERT INTO grant_row VALUES ('b')"));
        race.check(db -> recordEvent("check"));
      }
    }
  }

  static class Scenarios {
    void callsTheDriver(Race race) {
      race.actor(
          "Ada",
          () -> {
            try (Connection connection = race.dataSource().getConnection()) {
              return connection.unwrap(JdbcConnection.class).getMode().getName();
            }
          });
    }

    void executesSqlOnTheDriver(Race race) {
      race.actor(
          "Ada",
          () -> {
            try (Connection connection = race.dataSource().getConnection()) {
              return BankQueries.runStatement(connection.unwrap(JdbcConnection.class), "SELECT 1");
            }
          });
    }
  }

  @BeforeEach
  @AfterEach
  void clearEvents() {
    System.clearProperty(EVENTS);
  }

  @Test
  void lifecycleMethodsRunAroundEachScheduleInTheOrderOfJUnit() {
    EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(OuterTestCase.class))
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.succeeded(1));

    assertThat(System.getProperty(EVENTS))
        .isEqualTo("run(Race) before check closed inner outer2 ".repeat(2));
  }

  @Test
  void resourcesCloseAfterAFailedSetUpAndAfterAFailedClose() {
    Scenario scenario =
        createScenario(
            race -> {
              race.<AutoCloseable>closeAfterSchedule(() -> recordEvent("first"));
              race.<AutoCloseable>closeAfterSchedule(LifecycleTest::failToClose);
              throw new IllegalStateException("no set-up");
            });

    assertThat(assertFailsWith(Verdict.SET_UP_FAILED, scenario).message()).contains("no set-up");
    assertThat(System.getProperty(EVENTS)).isEqualTo("first ");
  }

  @Test
  void aFailedCleanUpFailsTheRace() {
    Scenario scenario =
        createScenario(
            race -> {
              race.<AutoCloseable>closeAfterSchedule(LifecycleTest::failToClose);
              race.actor("Ada", () -> race.step("works"));
            });

    assertThat(assertFailsWith(Verdict.CHECK_FAILED, scenario).message())
        .contains("the clean-up failed", "cannot close");
  }

  @Test
  void mayFailWithMatchesACauseAndMayThrowDoesNot() {
    assertPasses(createWrappingScenario(actor -> actor.mayFailWith(SQLException.class)));
    assertPasses(createWrappingScenario(actor -> actor.mayThrow(RuntimeException.class)));
    assertFailsWith(
        Verdict.ACTOR_FAILED, createWrappingScenario(actor -> actor.mayThrow(SQLException.class)));
  }

  @Test
  void theWatchdogUsesTheLimitsOfTheTest() {
    Scenario scenario =
        createScenario(
            race -> {
              race.setWatchdogLimits(Duration.ofSeconds(2), Duration.ofMillis(150));
              race.actor("Ada", () -> new Semaphore(0).tryAcquire(1, TimeUnit.DAYS));
            });

    assertThat(assertFailsWith(Verdict.WATCHDOG, scenario).message())
        .contains("blocked for more than 0.15 s");
  }

  @Test
  void aCallOfTheDriversOwnApiIsAStep() {
    assertThat(Scenario.of(Scenarios.class, "callsTheDriver").play("A").timeline().toString())
        .contains("calls JdbcConnection.getMode()");
  }

  @Test
  void sqlOnAnUnwrappedConnectionCannotPassUnseen() {
    assertFailsWith(Verdict.UNOBSERVED_SQL, Scenario.of(Scenarios.class, "executesSqlOnTheDriver"));
  }

  private static Scenario createWrappingScenario(Consumer<Actor<?>> allowance) {
    return createScenario(
        race -> {
          Actor<Void> actor =
              race.actor(
                  "Ada",
                  (Race.Action)
                      () -> {
                        race.step("works");
                        throw new IllegalStateException(new SQLException("conflict"));
                      });
          allowance.accept(actor);
          race.check(
              db ->
                  assertThat(
                          List.of(
                              actor.failedWith(SQLException.class),
                              actor.threw(SQLException.class)))
                      .containsExactly(true, false));
        });
  }

  private static void failToClose() throws IOException {
    throw new IOException("cannot close");
  }

  private static void recordEvent(String event) {
    System.setProperty(EVENTS, System.getProperty(EVENTS, "") + event + " ");
  }
}
