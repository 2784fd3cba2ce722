package lockstep.race.internal.scheduler;

import java.util.OptionalInt;
import java.util.function.Supplier;
import lockstep.race.Race;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.internal.model.ExplorationLimits;

/**
 * All that is needed to execute a scenario again.
 *
 * @param loaders creates the loader for one execution
 */
public record ScenarioSource(
    String id,
    Supplier<ScenarioLoader> loaders,
    RaceFactory raceFactory,
    Supplier<DatabaseEngine> engine,
    ExplorationLimits defaultLimits) {

  /** Creates the {@link Race} that one run of the configurer receives. */
  @FunctionalInterface
  public interface RaceFactory {
    /**
     * {@code serverIndex} is the actor whose code this run provides, or empty for the first run.
     */
    Race create(ExecutionContext context, OptionalInt serverIndex);
  }
}
