package lockstep.runner.worker;

import java.util.Optional;
import lockstep.race.RaceExtension;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Collects the JUnit results of one check and of its test class. */
final class CheckExecutionListener implements TestExecutionListener {
  private boolean succeeded;
  private @Nullable Throwable failure;
  private @Nullable String searchSummary;

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (failure == null) {
      failure = result.getThrowable().orElse(null);
    }
    succeeded |= test.isTest() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
  }

  @Override
  public void reportingEntryPublished(TestIdentifier test, ReportEntry entry) {
    searchSummary =
        entry.getKeyValuePairs().getOrDefault(RaceExtension.SEARCH_REPORT_KEY, searchSummary);
  }

  /** Returns the first failure. A check that JUnit skipped counts as failed. */
  Optional<Throwable> findFailure() {
    return Optional.ofNullable(
        failure == null && !succeeded ? new AssertionError("This check did not run.") : failure);
  }

  Optional<String> findSearchSummary() {
    return Optional.ofNullable(searchSummary);
  }
}
