package counters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.zaxxer.hikari.HikariDataSource;
import counters.BackgroundFeatures.CachedReader;
import counters.CounterApplication.Counter;
import counters.CounterApplication.RequestLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import javax.sql.DataSource;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.RaceTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.jdbc.Sql;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;
import org.springframework.transaction.annotation.Transactional;

class SpringRaceTest {
  private static final String START_COUNT = "counters.starts";

  private final JdbcTemplate ownDatabase =
      new JdbcTemplate(new DriverManagerDataSource(CounterApplication.OWN_DATABASE));

  @SpringJUnitConfig(CounterApplication.class)
  static class LostUpdateTestCase {
    private final Counter counter;

    LostUpdateTestCase(@Autowired Counter counter) {
      this.counter = counter;
    }

    @RaceTest
    void increments(Race race) {
      race.actor("Ada", counter::increment);
      race.actor("Bo", counter::increment);
      race.checkSerializable();
    }
  }

  @SpringJUnitConfig(CounterApplication.class)
  static class BeanStateTestCase {
    @Autowired RequestLog log;

    @RaceTest
    void acceptsARequestOnce(Race race) {
      Actor<Boolean> ada = race.actor("Ada", () -> log.isNew("request"));
      Actor<Boolean> bo = race.actor("Bo", () -> log.isNew("request"));
      race.check(db -> assertThat(ada.result() && bo.result()).as("accepted twice").isFalse());
    }
  }

  @SpringJUnitConfig(CounterApplication.class)
  static class MixedTestCase {
    @Autowired JdbcTemplate jdbc;

    @Test
    void usesTheApplicationsOwnDatabase() {
      assertThat(jdbc.queryForObject("SELECT n FROM counter", Integer.class)).isEqualTo(77);
    }

    @RaceTest
    @Sql(statements = "UPDATE counter SET n = n + 10")
    @Sql(statements = "DELETE FROM counter", executionPhase = Sql.ExecutionPhase.AFTER_TEST_METHOD)
    void usesATemporaryDatabase(Race race) {
      race.actor("Ada", () -> jdbc.update("UPDATE counter SET n = n + 1"));
      race.actor("Bo", () -> jdbc.update("UPDATE counter SET n = n + 2"));
      race.check(
          db ->
              assertThat(jdbc.queryForObject("SELECT n FROM counter", Integer.class))
                  .isEqualTo(13));
    }
  }

  @SpringJUnitConfig({CounterApplication.class, DestructiveStartTestCase.Migration.class})
  @DirtiesContext(classMode = DirtiesContext.ClassMode.AFTER_EACH_TEST_METHOD)
  static class DestructiveStartTestCase {
    @Configuration
    static class Migration {
      @Bean
      InitializingBean recreateTable(JdbcTemplate jdbc) {
        System.setProperty(START_COUNT, Integer.toString(Integer.getInteger(START_COUNT, 0) + 1));
        return () -> jdbc.execute("DROP TABLE counter; CREATE TABLE counter (n INT)");
      }
    }

    @Autowired JdbcTemplate jdbc;

    @RaceTest
    void inserts(Race race) {
      for (String name : List.of("Ada", "Bo", "Cy")) {
        race.actor(name, () -> jdbc.update("INSERT INTO counter VALUES (1)"));
      }
      race.check(db -> assertThat(db.rows("SELECT * FROM counter")).hasSize(3));
    }
  }

  @SpringJUnitConfig({CounterApplication.class, BackgroundFeatures.class})
  static class CacheTestCase {
    @Autowired CachedReader reader;
    @Autowired JdbcTemplate jdbc;

    @RaceTest
    void startsEachScheduleWithAnEmptyCache(Race race) {
      race.actor("Ada", () -> jdbc.update("UPDATE counter SET n = n + 1"));
      race.actor("Bo", () -> jdbc.update("UPDATE counter SET n = n * 5"));
      race.check(
          db ->
              assertThat(reader.read())
                  .isEqualTo(db.value(Integer.class, "SELECT n FROM counter")));
    }
  }

  @SpringJUnitConfig
  static class PoolSettingsTestCase {
    @Configuration
    static class Pool {
      @Bean
      HikariDataSource dataSource() {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl("jdbc:h2:mem:unused;MODE=MSSQLServer");
        pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
        pool.setAutoCommit(false);
        return pool;
      }
    }

    @Autowired HikariDataSource pool;

    @RaceTest
    void connectionsHaveThePoolsSettings(Race race) {
      for (String name : List.of("Ada", "Bo")) {
        race.actor(
            name,
            () -> {
              try (Connection connection = pool.getConnection()) {
                assertThat(connection.getAutoCommit()).isFalse();
                assertThat(connection.getTransactionIsolation())
                    .isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
                connection.createStatement().execute("SELECT [N] FROM counter");
              }
            });
      }
    }
  }

  @SpringJUnitConfig(CounterApplication.class)
  @Transactional
  static class TransactionalTestCase {
    @RaceTest
    void runs(Race race) {
      race.actor("Ada", () -> race.step("works"));
    }
  }

  @SpringJUnitConfig
  static class HiddenDataSourceTestCase {
    @Configuration
    static class Inline {
      @Bean
      JdbcTemplate jdbcTemplate() {
        DataSource notABean = new DriverManagerDataSource(CounterApplication.OWN_DATABASE);
        return new JdbcTemplate(notABean);
      }
    }

    @Autowired JdbcTemplate jdbc;

    @RaceTest
    void deletes(Race race) {
      race.actor("Ada", () -> jdbc.update("DELETE FROM counter"));
    }
  }

  @BeforeEach
  void fillOwnDatabase() {
    ownDatabase.execute("DROP ALL OBJECTS; CREATE TABLE counter AS SELECT 77 n");
  }

  @AfterEach
  void assertOwnDatabaseIsUnchanged() {
    System.clearProperty(START_COUNT);
    assertThat(ownDatabase.queryForList("SELECT n FROM counter", Integer.class))
        .containsExactly(77);
  }

  @Test
  void aCommitInAProxyPointsToTheEndOfTheMethod() throws IOException {
    int line =
        Files.readAllLines(Path.of("src/test/java/counters/CounterApplication.java"))
                .indexOf("    } // The commit.")
            + 1;

    assertThat(runAndGetFailures(LostUpdateTestCase.class))
        .singleElement()
        .asString()
        .contains("Lost update")
        .containsPattern("COMMIT\\s+CounterApplication.java:" + line);
  }

  @Test
  void theStateOfALazyBeanIsRacedAndRestored() {
    assertThat(runAndGetFailures(BeanStateTestCase.class))
        .singleElement()
        .asString()
        .contains("accepted twice");
  }

  @Test
  void ordinaryTestsKeepTheirDatabaseAndRaceTestsDoNotTouchIt() {
    assertThat(runAndGetFailures(MixedTestCase.class)).isEmpty();
  }

  @Test
  void oneContextServesAllSchedulesBesideTheOneForJUnitsInstance() {
    assertThat(runAndGetFailures(DestructiveStartTestCase.class)).isEmpty();
    assertThat(Integer.getInteger(START_COUNT)).isEqualTo(2);
  }

  @Test
  void cachesAreClearedAndTimersDoNotRun() {
    assertThat(runAndGetFailures(CacheTestCase.class)).isEmpty();
  }

  @Test
  void thePoolsSettingsApply() {
    assertThat(runAndGetFailures(PoolSettingsTestCase.class)).isEmpty();
  }

  @Test
  void aTestManagedTransactionIsAnError() {
    assertThat(runAndGetFailures(TransactionalTestCase.class))
        .singleElement()
        .asString()
        .contains("Remove @Transactional from the test");
  }

  @Test
  void aContextWithoutADataSourceBeanIsAnError() {
    assertThat(runAndGetFailures(HiddenDataSourceTestCase.class))
        .singleElement()
        .asString()
        .contains("no DataSource bean");
  }

  private static List<String> runAndGetFailures(Class<?> testCase) {
    var events = EngineTestKit.engine("junit-jupiter").selectors(selectClass(testCase)).execute();
    assertThat(events.testEvents().started().count()).isPositive();
    return events
        .allEvents()
        .failed()
        .map(event -> event.getRequiredPayload(TestExecutionResult.class))
        .map(result -> result.getThrowable().orElseThrow().toString())
        .toList();
  }
}
