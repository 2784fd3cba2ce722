package course.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityManager;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.SqlFormatter;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The beans of a test class, with the database of one check. It starts with the {@link SampleRows}.
 */
final class TestApplication {
  private final JpaApplication application;
  private final JdbcRecorder recorder;
  private Database db;
  private RowSnapshot initialRows;

  TestApplication(JpaApplication application, JdbcRecorder recorder) {
    this.application = application;
    this.recorder = recorder;
  }

  /** Returns the application for a race check, whose timeline replaces the {@link JdbcRecorder}. */
  static TestApplication startIn(Race race, Class<?> testClass) throws Exception {
    JpaApplication application =
        race.startOnce(dataSource -> startApplication(testClass, dataSource));
    TestApplication app = new TestApplication(application, new JdbcRecorder());
    race.setUp(app::setUp);
    return app;
  }

  static JpaApplication startApplication(Class<?> testClass, DataSource dataSource) {
    return JpaApplication.start(
        dataSource, List.of(testClass.getAnnotation(ApplicationClasses.class).value()));
  }

  void setUp(Database database) throws SQLException {
    db = database;
    SampleRows.insertRows(db);
    initialRows = RowSnapshot.of(db);
  }

  <T> T getBean(Class<T> type) {
    return application.getBean(type);
  }

  Database getDatabase() {
    return db;
  }

  JdbcRecorder getRecorder() {
    return recorder;
  }

  /**
   * Commits {@code sql} on another connection. Later assertions compare with the resulting rows.
   */
  void commitAsOtherUser(String sql, Object... parameters) {
    try {
      db.execute(sql, parameters);
      initialRows = RowSnapshot.of(db);
    } catch (SQLException e) {
      throw new AssertionError("Another user cannot save: " + SqlFormatter.format(e), e);
    }
  }

  /** Runs {@code work} in a transaction, as a caller of the code under test would. */
  void runInTransaction(Consumer<EntityManager> work) {
    getBean(TransactionTemplate.class)
        .executeWithoutResult(status -> work.accept(getBean(EntityManager.class)));
  }

  /** Suspends the current transaction, and runs and commits {@code work} as another user. */
  void runInOtherTransaction(Runnable work) {
    TransactionTemplate template = getBean(TransactionTemplate.class);
    template.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    template.executeWithoutResult(status -> work.run());
  }

  long getVersion(String table, long id) throws SQLException {
    return RowSnapshot.of(db).getVersion(table, id);
  }

  /**
   * Asserts that exactly the {@code expected} changes are committed.
   *
   * @param expected lines in the format of {@link RowSnapshot#describeChanges}, in any order
   */
  void assertChanges(String situation, String... expected) throws SQLException {
    List<String> changes = RowSnapshot.of(db).describeChanges(initialRows);
    assertThat(changes)
        .withFailMessage(() -> situation + "\n" + formatDifference(List.of(expected), changes))
        .containsExactlyInAnyOrder(expected);
  }

  /** Asserts that no value and no version has changed. */
  void assertUnchanged(String situation) throws SQLException {
    assertChanges(situation);
    assertVersionsIncremented(situation);
  }

  /**
   * Asserts which rows have a new version.
   *
   * @param expected row names such as "person 131", in any order
   */
  void assertVersionsIncremented(String situation, String... expected) throws SQLException {
    List<String> incremented = RowSnapshot.of(db).findNewVersions(initialRows);
    for (String row : expected) {
      assertThat(incremented)
          .withFailMessage(
              "%s The version of %s was not incremented, so a stale form for it will be accepted.",
              situation, row)
          .contains(row);
    }
    for (String row : incremented) {
      assertThat(expected)
          .withFailMessage(
              "%s The version of %s was incremented without need, so every open form for it will be rejected.",
              situation, row)
          .contains(row);
    }
  }

  /** Asserts that the caller's rollback undoes {@code operation}. */
  void assertJoinsTransaction(Runnable operation) throws SQLException {
    getBean(TransactionTemplate.class)
        .executeWithoutResult(
            status -> {
              operation.run();
              getBean(EntityManager.class).flush();
              status.setRollbackOnly();
            });
    assertUnchanged("The caller rolled back its transaction, but the method had not joined it.");
  }

  /**
   * Makes each statement and commit of {@code operation} fail in turn, and asserts that the failure
   * is propagated and nothing is stored. The last run has no failure.
   */
  void assertPropagatesEachFailure(ThrowingCallable operation) throws SQLException {
    for (int callNumber = 1; ; callNumber++) {
      SQLException failure = new SQLException("The disk is full (injected by this check).");
      recorder.injectFailure(callNumber, failure);
      Throwable thrown = ExceptionAssertions.catchException(operation);
      if (recorder.findFailedCall().isEmpty()) {
        ExceptionAssertions.assertNoException("No call failed.", thrown);
        return;
      }
      ExceptionAssertions.assertPropagated("The database failed.", failure, thrown);
      assertUnchanged("The database failed and the user got an error, so nothing may be stored.");
      assertConnectionsClosed();
    }
  }

  void assertConnectionsClosed() throws SQLException {
    assertThat(recorder.hasOpenConnection())
        .withFailMessage(
            "A connection is still open, so the pool will run out. An EntityManager holds one until it is closed.")
        .isFalse();
  }

  /** Omits the changes that are as expected, so that the wrong one is easy to find. */
  private static String formatDifference(List<String> expected, List<String> stored) {
    List<String> missing = expected.stream().filter(line -> !stored.contains(line)).toList();
    List<String> unexpected = stored.stream().filter(line -> !expected.contains(line)).toList();
    if (unexpected.isEmpty()) {
      return "Not stored: " + joinLines(missing);
    }
    if (missing.isEmpty() && !expected.isEmpty()) {
      return "Also stored: " + joinLines(unexpected);
    }
    return "Expected: " + joinLines(missing) + "\nStored: " + joinLines(unexpected);
  }

  private static String joinLines(List<String> lines) {
    return lines.isEmpty() ? "no change" : String.join("; ", lines);
  }
}
