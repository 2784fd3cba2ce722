package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.BankQueries.runAutoCommit;
import static scenarios.RaceAssertions.assertFailsWith;
import static scenarios.RaceAssertions.assertFindsReplayableFailure;
import static scenarios.RaceAssertions.assertPasses;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.Verdict;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application that is started once must not carry anything from one schedule to the next. */
class ApplicationTest {
  // Unlike a static field, a system property is the same for every copy of this class.
  private static final String EVENTS = "scenarios.events";

  static final class TicketOffice implements AutoCloseable {
    static int issuedCount;

    final Set<String> seenRequests = ConcurrentHashMap.newKeySet();
    final AtomicInteger requestCount = new AtomicInteger();
    final Map<String, List<String>> namesByKind = new HashMap<>(Map.of("all", new ArrayList<>()));
    final int[] histogram = new int[2];
    final Random random = new Random(1);
    final DataSource source;
    boolean isOpen;

    TicketOffice(DataSource source) throws SQLException {
      this.source = source;
      runAutoCommit(source, "CREATE SEQUENCE numbers");
      runAutoCommit(source, "CREATE TABLE ticket (holder VARCHAR(20))");
      runAutoCommit(source, "INSERT INTO ticket VALUES ('staff')");
      recordEvent("start");
    }

    synchronized void issue(String holder) throws SQLException {
      if (seenRequests.add(holder)) {
        runAutoCommit(source, "INSERT INTO ticket VALUES ('" + holder + "')");
      }
      issuedCount++;
      LateCounter.count++;
      requestCount.incrementAndGet();
      namesByKind.get("all").add(holder);
      histogram[1]++;
    }

    boolean open() {
      boolean wasOpen = isOpen;
      isOpen = true;
      return !wasOpen;
    }

    @Override
    public void close() {
      recordEvent("stop");
    }
  }

  /** Initialized by an actor, after the start. */
  static final class LateCounter {
    static int count = 10;
  }

  static class Scenarios {
    static TicketOffice startOffice(Race race) throws Exception {
      return race.startOnce(TicketOffice::new);
    }

    void issuesTwoTickets(Race race) throws Exception {
      TicketOffice office = startOffice(race);
      race.actor("Ada", () -> office.issue("Ada"));
      race.actor("Bo", () -> office.issue("Bo"));
      race.check(
          db -> {
            assertThat(db.column(String.class, "SELECT holder FROM ticket"))
                .containsExactlyInAnyOrder("staff", "Ada", "Bo");
            assertThat(
                    List.of(
                        TicketOffice.issuedCount,
                        LateCounter.count - 10,
                        office.requestCount.get(),
                        office.namesByKind.get("all").size(),
                        office.histogram[1]))
                .containsOnly(2);
          });
    }

    void opensOnce(Race race) throws Exception {
      RaceAssertions.declareSingleWinner(race, startOffice(race)::open);
    }

    void drawsRandomNumbers(Race race) throws Exception {
      TicketOffice office = startOffice(race);
      Actor<Integer> ada = race.actor("Ada", () -> office.random.nextInt());
      race.actor("Bo", () -> office.issue("Bo"));
      race.actor("Cy", () -> office.issue("Cy"));
      race.check(db -> assertThat(ada.result()).isEqualTo(new Random(1).nextInt()));
    }

    void usesSeparateServers(Race race) throws Exception {
      race.separateServers();
      TicketOffice office = startOffice(race);
      race.actor("Ada", () -> office.issue("Cy"));
      race.actor("Bo", () -> office.issue("Cy"));
      race.check(db -> assertThat(db.rows("SELECT * FROM ticket")).hasSize(3));
    }

    void writesRowsBeforeTheStart(Race race) throws Exception {
      race.setUp(db -> db.execute("DELETE FROM account"));
      issuesTwoTickets(race);
    }

    // The explorer cannot look into a library's object, so the office is out of its reach.
    void hidesTheOfficeInALibraryObject(Race race) throws Exception {
      Supplier<TicketOffice> holder =
          race.startOnce(
                  source -> ThreadLocal.withInitial(Optional.of(new TicketOffice(source))::get))
              ::get;
      RaceAssertions.declareSingleWinner(race, holder.get()::open);
    }

    void keepsAConnection(Race race) throws Exception {
      Connection connection = race.startOnce(DataSource::getConnection);
      race.actor("Ada", connection::close);
    }

    void createsATableInEachSetUp(Race race) throws Exception {
      runAutoCommit(race.dataSource(), "CREATE TABLE extra (n INT)");
      race.actor("Ada", () -> runAutoCommit(race.dataSource(), "INSERT INTO extra VALUES (1)"));
      race.actor("Bo", () -> runAutoCommit(race.dataSource(), "DELETE FROM extra"));
    }
  }

  @BeforeEach
  @AfterEach
  void clearEvents() {
    System.clearProperty(EVENTS);
  }

  @Test
  void oneStartServesAllSchedulesAndEachBeginsWithTheInitialState() {
    assertThat(assertPasses(getScenario("issuesTwoTickets")).schedules()).isGreaterThan(1);
    assertThat(System.getProperty(EVENTS)).isEqualTo("start stop ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"opensOnce", "hidesTheOfficeInALibraryObject"})
  void aRaceOnTheFirstUseOfAFieldIsFound(String method) {
    assertFindsReplayableFailure(getScenario(method));
  }

  @Test
  void anApplicationWhoseStateCannotBeRestoredIsStartedAgain() {
    assertPasses(getScenario("drawsRandomNumbers"));
    assertThat(System.getProperty(EVENTS)).startsWith("start stop start stop ");
  }

  @Test
  void separateServersHaveTheirOwnApplicationsAndOneDatabase() {
    assertPasses(getScenario("usesSeparateServers"));
    assertThat(System.getProperty(EVENTS)).isEqualTo("start start start stop stop stop ");
  }

  @Test
  void rowsThatTheStartWouldDiscardAreAnError() {
    assertThat(
            assertFailsWith(Verdict.SET_UP_FAILED, getScenario("writesRowsBeforeTheStart"))
                .message())
        .contains("call race.startOnce(...) before race.setUp(...)");
  }

  @Test
  void aConnectionCannotOutliveTheStart() {
    assertThat(assertFailsWith(Verdict.SET_UP_FAILED, getScenario("keepsAConnection")).message())
        .contains("SimulatedPool");
  }

  @Test
  void aTableFromOneSetUpIsGoneInTheNext() {
    assertThat(assertPasses(getScenario("createsATableInEachSetUp")).schedules()).isEqualTo(2);
  }

  private static void recordEvent(String event) {
    System.setProperty(EVENTS, System.getProperty(EVENTS, "") + event + " ");
  }

  private static Scenario getScenario(String method) {
    return Scenario.of(Scenarios.class, method);
  }
}
