package course.unitofwork;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import course.unitofwork.Transactions.Work;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/** The connection methods that fail after the work has ended, and the type of their exception. */
record CleanupFailure(List<String> failingMethods, boolean isUnchecked) {
  private static final List<String> METHODS = List.of("rollback", "setAutoCommit", "close");

  /** Returns each subset of the cleanup methods, with a checked and an unchecked exception. */
  static List<CleanupFailure> createCombinations() {
    List<CleanupFailure> combinations = new ArrayList<>();
    for (int subset = 0; subset < 1 << METHODS.size(); subset++) {
      int mask = subset;
      List<String> methods =
          METHODS.stream().filter(method -> (mask & (1 << METHODS.indexOf(method))) != 0).toList();
      combinations.add(new CleanupFailure(methods, false));
      combinations.add(new CleanupFailure(methods, true));
    }
    return combinations;
  }

  /** Asserts that the caller gets {@code failure}, which {@code origin} throws before cleanup. */
  void assertThrowsFirstFailure(
      String origin, Throwable failure, DataSource dataSource, Work work) {
    String situation =
        "%s threw %s, and then %s.".formatted(origin, failure.getClass().getSimpleName(), this);
    Throwable thrown = runWork(situation, dataSource, work);
    assertThat(thrown)
        .withFailMessage(
            "%s The caller needs the first exception, but got %s.",
            situation, ExceptionFormatter.formatException(thrown))
        .isSameAs(failure);
  }

  /** Runs {@code work}, asserts the connection's final state, and returns the exception or null. */
  Throwable runWork(String situation, DataSource dataSource, Work work) {
    AtomicBoolean hasWorkEnded = new AtomicBoolean();
    ConnectionStateRecorder recorder = new ConnectionStateRecorder(dataSource);
    DataSource failing =
        TestConnections.failCalls(
            recorder.getDataSource(),
            call -> hasWorkEnded.get() && failingMethods.contains(call.method()),
            () ->
                isUnchecked
                    ? TestConnections.createUncheckedFailure()
                    : new SQLException("Cleanup failed (injected by this check)."));
    Work recordedWork =
        connection -> {
          try {
            work.run(connection);
          } finally {
            hasWorkEnded.set(true);
          }
        };
    Throwable thrown = catchThrowable(() -> new Transactions(failing).run(recordedWork));
    recorder.assertAllClosed(situation);
    if (failingMethods.stream().allMatch("close"::equals)) {
      recorder.assertAutoCommitRestored();
    }
    return thrown;
  }

  @Override
  public String toString() {
    return "these calls were set to throw %s: %s"
        .formatted(isUnchecked ? "a RuntimeException" : "an SQLException", failingMethods);
  }
}
