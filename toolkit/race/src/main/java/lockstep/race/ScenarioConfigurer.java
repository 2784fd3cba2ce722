package lockstep.race;

/** Declares a race. It runs again for each schedule, so each schedule gets new objects. */
@FunctionalInterface
public interface ScenarioConfigurer {
  void configure(Race race) throws Exception;
}
