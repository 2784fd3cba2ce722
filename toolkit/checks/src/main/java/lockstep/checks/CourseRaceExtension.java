package lockstep.checks;

import java.lang.reflect.Method;
import lockstep.checks.sampling.ScheduleSampler;
import lockstep.io.VersionedJson;
import lockstep.race.RaceExtension;
import lockstep.race.RaceFailedError;
import lockstep.race.Scenario;
import lockstep.race.Schedule;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs a race check with a schedule limit that a student can wait for. */
public final class CourseRaceExtension extends RaceExtension {
  /** The default limit of a race check. A search that reaches it is incomplete. */
  public static final int MAX_SCHEDULES = 5_000;

  private @Nullable Scenario currentScenario;

  @Override
  protected Scenario customizeScenario(Scenario scenario) {
    currentScenario = scenario.withMaxSchedules(MAX_SCHEDULES);
    return currentScenario;
  }

  /** The runner executes each check separately, so a test class has no common store. */
  @Override
  protected ExtensionContext.Store getApplicationStore(
      ExtensionContext methodContext, ExtensionContext.Namespace namespace) {
    return methodContext.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, namespace);
  }

  /** If the quiz requests a sample of the schedules, it replaces the search summary. */
  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> test,
      ExtensionContext context)
      throws Throwable {
    currentScenario = null;
    String failingOrder = "";
    try {
      super.interceptTestMethod(invocation, test, context);
    } catch (RaceFailedError error) {
      if (!error.getFailure().timeline().events().isEmpty()) {
        failingOrder = Schedule.fromToken(error.getFailure().replayToken()).letters();
      }
      throw error;
    } finally {
      if (currentScenario != null
          && ScheduleSampler.isRequestedFor(context.getRequiredTestClass())) {
        context.publishReportEntry(
            SEARCH_REPORT_KEY,
            VersionedJson.toText(ScheduleSampler.sample(currentScenario, failingOrder)));
      }
    }
  }
}
