package lockstep.race;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.internal.model.ExplorationLimits;
import lockstep.race.internal.scheduler.IsolatedScenarioLoader;
import lockstep.race.internal.scheduler.ScenarioLoader;
import lockstep.race.internal.scheduler.ScenarioSource;
import lockstep.race.internal.scheduler.TestDeclaration;
import lockstep.race.internal.search.ScheduleExplorer;

/** A race that can be searched, replayed or stepped, with or without JUnit. */
public final class Scenario {
  private final ScenarioSource source;

  private Scenario(ScenarioSource source) {
    this.source = source;
  }

  private Scenario(String id, Supplier<ScenarioLoader> loaders) {
    this(
        new ScenarioSource(
            id, loaders, Race::new, DatabaseEngine::fromSystemProperty, ExplorationLimits.DEFAULT));
  }

  /**
   * Returns the scenario that a method declares.
   *
   * @param type must have a constructor without parameters
   * @param method the name of a method of {@code type}, possibly inherited, that takes a {@link
   *     Race}
   * @throws IllegalArgumentException if there is no such method
   */
  public static Scenario of(Class<?> type, String method) {
    List<Class<?>> instanceTypes = new ArrayList<>(List.of(type));
    while (instanceTypes.getFirst().isMemberClass()
        && !Modifier.isStatic(instanceTypes.getFirst().getModifiers())) {
      instanceTypes.addFirst(instanceTypes.getFirst().getEnclosingClass());
    }
    Method found =
        Stream.concat(
                Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods())),
                Arrays.stream(type.getMethods()))
            .filter(candidate -> candidate.getName().equals(method) && declaresScenario(candidate))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        type.getName() + " has no method " + method + "(Race)."));
    // A scenario can run without JUnit on the class path.
    boolean hasJUnit = Scenario.class.getResource("/org/junit/jupiter/api/Test.class") != null;
    return of(
        new TestDeclaration(
            instanceTypes,
            found,
            hasJUnit ? new JUnitLifecycle(null) : TestDeclaration.Lifecycle.NONE));
  }

  /**
   * Returns a scenario whose classes are not reloaded or instrumented. Its static fields keep their
   * values, its timeline has no source lines, and it must call {@link Race#schema}. Its search is
   * not reduced, and switches actors only at statements.
   */
  public static Scenario of(String id, ScenarioConfigurer configurer) {
    return new Scenario(id, () -> ScenarioLoader.of(configurer));
  }

  static Scenario of(TestDeclaration test) {
    return new Scenario(test.method().getName(), () -> new IsolatedScenarioLoader(test));
  }

  static boolean declaresScenario(Method method) {
    return List.of(method.getParameterTypes()).equals(List.of(Race.class));
  }

  /** Returns this scenario on {@code engine}, regardless of the property {@code lockstep.db}. */
  public Scenario withEngine(DatabaseEngine engine) {
    return new Scenario(
        new ScenarioSource(
            source.id(),
            source.loaders(),
            source.raceFactory(),
            () -> engine,
            source.defaultLimits()));
  }

  /** Returns this scenario with another default for the schedule limit of {@link Race#budget}. */
  public Scenario withMaxSchedules(int maxSchedules) {
    ExplorationLimits limits =
        new ExplorationLimits(maxSchedules, source.defaultLimits().maxStatements());
    return new Scenario(
        new ScenarioSource(
            source.id(), source.loaders(), source.raceFactory(), source.engine(), limits));
  }

  /** Returns the method's name, with which each replay token starts. */
  public String id() {
    return source.id();
  }

  /** Searches for a failing schedule. A search that is incomplete also reports a failure. */
  public Exploration explore() {
    try (ScenarioLoader applicationKeeper = source.loaders().get()) {
      return new ScheduleExplorer(source).explore();
    }
  }

  /** Runs the set-up and pauses each actor before its first step. The caller must close the run. */
  public Run start() {
    return new Run(source, Schedule.EMPTY);
  }

  /** As {@link #start}, with the injected failures and the stops of a replay token. */
  public Run startLike(String token) {
    return new Run(source, Schedule.fromToken(token));
  }

  /** Runs the steps that the letters name, as in {@code "ABBA"}, and then the remaining steps. */
  public Outcome play(String order) {
    return execute(new Schedule(order, List.of(), List.of()));
  }

  /**
   * Runs the one schedule that an {@link Outcome#token} identifies.
   *
   * @throws IllegalArgumentException if {@code token} is not a replay token
   */
  public Outcome replay(String token) {
    return execute(Schedule.fromToken(token));
  }

  private Outcome execute(Schedule schedule) {
    try (Run run = new Run(source, schedule)) {
      run.play(schedule.letters());
      return run.finish();
    }
  }
}
