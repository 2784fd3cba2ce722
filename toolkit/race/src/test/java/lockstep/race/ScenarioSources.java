package lockstep.race;

import java.lang.reflect.Method;
import java.util.List;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.internal.model.ExplorationLimits;
import lockstep.race.internal.scheduler.IsolatedScenarioLoader;
import lockstep.race.internal.scheduler.ScenarioSource;
import lockstep.race.internal.scheduler.TestDeclaration;

/** Gives the tests of the search packages what {@link Scenario} keeps private. */
public final class ScenarioSources {
  private ScenarioSources() {}

  public static ScenarioSource create(Class<?> type, String methodName)
      throws NoSuchMethodException {
    Method method = type.getDeclaredMethod(methodName, Race.class);
    return new ScenarioSource(
        methodName,
        () ->
            new IsolatedScenarioLoader(
                new TestDeclaration(List.of(type), method, TestDeclaration.Lifecycle.NONE)),
        Race::new,
        DatabaseEngine::fromSystemProperty,
        ExplorationLimits.DEFAULT);
  }
}
