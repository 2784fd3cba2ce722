package lockstep.race.internal.scheduler;

import java.util.Optional;
import java.util.Set;
import lockstep.race.ScenarioConfigurer;
import lockstep.race.db.Schema;
import lockstep.race.internal.classloading.SourceLocator;

/** Provides one execution with a copy of the scenario for each server. */
public interface ScenarioLoader extends AutoCloseable {
  /** Returns the configurer, in classes that have no state from an earlier execution. */
  ScenarioConfigurer load() throws ReflectiveOperationException;

  /** Returns the schema to use if the scenario names none. */
  Optional<Schema> findDefaultSchema();

  SourceLocator getSourceLocator();

  /** Returns whether the explorer sees the Java accesses of the loaded code. */
  boolean isInstrumented();

  /** An application stays started for as long as any loader of its test class is open. */
  @Override
  default void close() {}

  /** For a configurer that is already an object, and so cannot be loaded again. */
  static ScenarioLoader of(ScenarioConfigurer configurer) {
    return new ScenarioLoader() {
      @Override
      public ScenarioConfigurer load() {
        return configurer;
      }

      @Override
      public Optional<Schema> findDefaultSchema() {
        return Optional.empty();
      }

      @Override
      public SourceLocator getSourceLocator() {
        return new SourceLocator(Set.of());
      }

      @Override
      public boolean isInstrumented() {
        return false;
      }
    };
  }
}
