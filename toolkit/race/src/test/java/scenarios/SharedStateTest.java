package scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static scenarios.RaceAssertions.assertFindsReplayableFailure;
import static scenarios.RaceAssertions.assertPasses;
import static scenarios.RaceAssertions.declareSingleWinner;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Scenario;
import lockstep.race.timeline.Timeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fields, array elements and library objects that actors share are scheduling points. */
class SharedStateTest {
  private static int staticCounter;

  private int counter;
  private long wideCounter;

  static final class NameSet extends HashSet<String> {
    private static final long serialVersionUID = 1;
  }

  void declareField(Race race) {
    declareIncrements(race, () -> counter++, () -> counter);
  }

  void declareWideField(Race race) {
    declareIncrements(race, () -> wideCounter++, () -> (int) wideCounter);
  }

  void declareStaticField(Race race) {
    declareIncrements(race, () -> staticCounter++, () -> staticCounter);
  }

  void declareArrayElement(Race race) {
    double[] counters = new double[2];
    declareIncrements(race, () -> counters[1]++, () -> (int) counters[1]);
  }

  void declareDifferentMonitors(Race race) {
    declareIncrements(
        race,
        () -> {
          synchronized (Thread.currentThread()) {
            counter++;
          }
        },
        () -> counter);
  }

  void declareReadLock(Race race) {
    Lock lock = new ReentrantReadWriteLock().readLock();
    declareIncrements(race, () -> incrementHolding(lock), () -> counter);
  }

  void declareMethodReferences(Race race) {
    AtomicInteger atomic = new AtomicInteger();
    IntSupplier getter = atomic::get;
    Consumer<Integer> setter = atomic::set;
    declareIncrements(race, () -> setter.accept(getter.getAsInt() + 1), getter);
  }

  void declareMapAfterStatement(Race race) {
    Map<String, String> visitors = new ConcurrentHashMap<>();
    declareSingleWinner(
        race,
        () -> {
          new Withdrawals(race.dataSource()).readBalance();
          if (visitors.containsKey("first")) {
            return false;
          }
          visitors.put("first", "me");
          return true;
        });
  }

  void declareViewOfMap(Race race) {
    Map<String, String> visitors = new ConcurrentHashMap<>();
    Collection<String> view = Collections.unmodifiableCollection(visitors.values());
    declareSingleWinner(
        race,
        () -> {
          boolean isFirst = !view.iterator().hasNext();
          return visitors.put(Thread.currentThread().getName(), "me") == null && isFirst;
        });
  }

  void declareSubclassOfLibraryClass(Race race) {
    NameSet names = new NameSet();
    declareSingleWinner(race, () -> names.isEmpty() && names.add(Thread.currentThread().getName()));
  }

  void declareSharedConnection(Race race) throws SQLException {
    Connection connection = race.dataSource().getConnection();
    connection.setAutoCommit(false);
    race.actor(
        "Ada",
        () -> {
          BankQueries.runStatement(connection, "UPDATE account SET balance = 0 WHERE id = 1");
          connection.commit();
        });
    race.actor(
        "Bo",
        () -> {
          BankQueries.runStatement(connection, "UPDATE account SET balance = 0 WHERE id = 2");
          connection.rollback();
        });
    race.check(db -> assertThat(RaceAssertions.readBalance(db, 1)).isZero());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "declareField",
        "declareWideField",
        "declareStaticField",
        "declareArrayElement",
        "declareDifferentMonitors",
        "declareReadLock",
        "declareMethodReferences",
        "declareMapAfterStatement",
        "declareViewOfMap",
        "declareSubclassOfLibraryClass",
        "declareSharedConnection"
      })
  void aRaceOnJavaStateIsFound(String methodName) {
    assertFindsReplayableFailure(getScenario(methodName));
  }

  @Test
  void theTimelineShowsTheConflictingAccessesWithTheirSourceLines() {
    Timeline timeline =
        assertFindsReplayableFailure(getScenario("declareMapAfterStatement")).timeline();

    assertThat(timeline.events())
        .filteredOn(event -> event.source().startsWith("SharedStateTest.java:"))
        .extracting(Timeline.Event::text)
        .containsExactly(
            "calls Map.containsKey()",
            "calls Map.containsKey()",
            "calls Map.put()",
            "calls Map.put()");
  }

  void declareSqlRaceWithStatistics(Race race) {
    AtomicInteger requestCount = new AtomicInteger();
    declareSingleWinner(
        race,
        () -> {
          requestCount.incrementAndGet();
          return new Withdrawals(race.dataSource()).checkThenWithdraw();
        });
  }

  @Test
  void aFailureThatNeedsNoSwitchBetweenJavaAccessesShowsOnlyStatements() {
    Outcome outcome = assertFindsReplayableFailure(getScenario("declareSqlRaceWithStatistics"));

    assertThat(outcome.token()).matches("declareSqlRaceWithStatistics:(ABBA|BAAB)");
    assertThat(outcome.toString()).doesNotContain("AtomicInteger");
  }

  @Test
  void aLetterStillRunsAnActorPastItsJavaAccesses() {
    Outcome outcome = getScenario("declareMapAfterStatement").replay("declareMapAfterStatement:BA");

    assertThat(outcome.passed()).isTrue();
    assertThat(outcome.order()).isEqualTo("BA");
  }

  void declareSynchronizedField(Race race) {
    declareIncrements(race, this::incrementSynchronized, () -> counter);
  }

  void declareWriteLock(Race race) {
    Lock lock = new ReentrantReadWriteLock().writeLock();
    declareIncrements(race, () -> incrementHolding(lock), () -> counter);
  }

  void declareAtomicIncrement(Race race) {
    AtomicInteger atomic = new AtomicInteger();
    declareIncrements(race, atomic::incrementAndGet, atomic::get);
  }

  void declarePutIfAbsent(Race race) {
    Map<String, String> visitors = new ConcurrentHashMap<>();
    declareSingleWinner(race, () -> visitors.putIfAbsent("first", "me") == null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "declareSynchronizedField",
        "declareWriteLock",
        "declareAtomicIncrement",
        "declarePutIfAbsent"
      })
  void correctlySynchronizedStatePasses(String methodName) {
    assertThat(assertPasses(getScenario(methodName)).schedules()).isGreaterThan(1);
  }

  void declareRaceInsideLibrary(Race race) {
    Properties hidden = System.getProperties();
    hidden.remove("scenarios.owner");
    Withdrawals withdrawals = new Withdrawals(race.dataSource());
    declareSingleWinner(
        race,
        () -> {
          withdrawals.readOtherAccount(1);
          boolean isFree = System.getProperty("scenarios.owner") == null;
          withdrawals.readOtherAccount(1);
          System.setProperty("scenarios.owner", "me");
          return isFree;
        });
  }

  @Test
  void theShallowSearchFindsARaceOnStaticStateOfALibrary() {
    assertFindsReplayableFailure(getScenario("declareRaceInsideLibrary"));
  }

  private synchronized void incrementSynchronized() {
    counter++;
  }

  private void incrementHolding(Lock lock) {
    lock.lock();
    try {
      counter++;
    } finally {
      lock.unlock();
    }
  }

  private static void declareIncrements(Race race, Race.Action increment, IntSupplier total) {
    race.actor("Ada", increment);
    race.actor("Bo", increment);
    race.check(db -> assertThat(total.getAsInt()).isEqualTo(2));
  }

  private static Scenario getScenario(String methodName) {
    return Scenario.of(SharedStateTest.class, methodName);
  }
}
