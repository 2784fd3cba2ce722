package lockstep.race;

import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import lockstep.race.db.Database;
import lockstep.race.db.Schema;
import lockstep.race.internal.model.ActorState;
import lockstep.race.internal.model.ExplorationLimits;
import lockstep.race.internal.model.ScenarioDefinition;
import lockstep.race.internal.model.WatchdogLimits;
import lockstep.race.internal.scheduler.ExecutionContext;
import lockstep.race.jdbc.CallKind;
import org.jspecify.annotations.Nullable;

/** Declares the data, the actors and the invariants of a scenario. */
public final class Race {
  /** Code that uses the database directly, while no actor runs. */
  @FunctionalInterface
  public interface DatabaseAction {
    void run(Database database) throws Exception;
  }

  /** The code of an actor that has no result. */
  @FunctionalInterface
  public interface Action {
    void run() throws Exception;
  }

  /** Starts an application, such as an {@code EntityManagerFactory} or a migration tool. */
  @FunctionalInterface
  public interface ApplicationStarter<T> {
    T start(DataSource dataSource) throws Exception;
  }

  private final ExecutionContext context;
  private final ScenarioDefinition definition;
  // With separate servers, the test method runs once more for each actor, to provide its code.
  private final OptionalInt serverIndex;
  private int actorCount;
  private int sharedObjectCount;
  private boolean hasApplication;

  Race(ExecutionContext context, OptionalInt serverIndex) {
    this.context = context;
    this.serverIndex = serverIndex;
    definition = context.getDefinition();
  }

  /**
   * Replaces the {@code schema.sql} in the test's package.
   *
   * @throws IllegalStateException if the database has already been used
   */
  public void schema(Schema schema) {
    if (serverIndex.isEmpty()) {
      context.setSchema(schema);
    }
  }

  /**
   * Runs each actor as a separate server, which shares no static field, object or monitor with the
   * others. The test method then runs once more for each actor.
   */
  public void separateServers() {
    definition.hasSeparateServers = true;
  }

  /** Returns the data source for the code under test. Each statement is a scheduling point. */
  public DataSource dataSource() {
    return context.createDataSource(/* schedulesStatements= */ true);
  }

  /**
   * Returns a data source whose statements belong to the actor's current step, usually one from
   * {@link #step}. They are not interleaved, not shown in the timeline and never made to fail. Use
   * it only for code that may be treated as atomic.
   */
  public DataSource getUnscheduledDataSource() {
    return context.createDataSource(/* schedulesStatements= */ false);
  }

  /** Runs the action now. With separate servers, it still runs only once for each schedule. */
  public void setUp(DatabaseAction action) throws Exception {
    if (serverIndex.isEmpty()) {
      action.run(context.getDatabase());
    }
  }

  /**
   * Starts an application for the first schedule, and returns the same object in later ones. With
   * separate servers, each has its own application.
   *
   * <p>The starter's data source follows the current schedule. Each schedule starts with the tables
   * and rows that the starter created, and with the state that the application's objects had then.
   * An {@link AutoCloseable} result is closed after the test class.
   *
   * @throws IllegalStateException if this test has already called this method, or if the starter
   *     leaves a connection open
   */
  // The value comes from a starter of the same class, and is null only if that returned null.
  @SuppressWarnings({"unchecked", "NullAway"})
  public <T> T startOnce(ApplicationStarter<T> starter) throws Exception {
    if (hasApplication) {
      throw new IllegalStateException(
          "A race has one application. Start all of its parts in one call of race.startOnce(...).");
    }
    hasApplication = true;
    return (T) context.attachApplication(starter, /* providesDatabase= */ serverIndex.isEmpty());
  }

  /**
   * Closes the resource after the invariants of this schedule, even if the schedule fails.
   * Resources are closed in reverse order, before the database is discarded.
   *
   * @return {@code resource}
   */
  public <T extends AutoCloseable> T closeAfterSchedule(T resource) {
    context.addResource(resource);
    return resource;
  }

  /**
   * Returns one object for all servers, such as a clock.
   *
   * @param create must return an instance of a library class
   */
  @SuppressWarnings("unchecked") // Each run of the test method makes the same calls in order.
  public <T> T shared(Supplier<T> create) {
    if (serverIndex.isEmpty()) {
      definition.sharedObjects.add(create.get());
    }
    return (T) definition.sharedObjects.get(sharedObjectCount++);
  }

  /** Adds an actor. In a schedule, the first actor is A, the second is B, and so on. */
  public <T> Actor<T> actor(String name, Callable<T> code) {
    return addActor(name, code::call);
  }

  /** Adds an actor that has no result. */
  public Actor<Void> actor(String name, Action code) {
    return addActor(
        name,
        () -> {
          code.run();
          return null;
        });
  }

  /** Adds an invariant. It runs when all actors have finished, and fails by throwing. */
  public void check(DatabaseAction invariant) {
    if (serverIndex.isEmpty()) {
      definition.invariants.add(invariant);
    }
  }

  /**
   * Adds the invariant that the results and the final rows equal those of some serial order of the
   * actors that succeeded. The order of rows and the values of generated keys do not count, nor do
   * times and UUIDs that differ when an order is repeated.
   *
   * @param ignoredColumns further columns that do not count, each in the form {@code table.column}
   */
  public void checkSerializable(String... ignoredColumns) {
    definition.serialCheckIgnoredColumns =
        Arrays.stream(ignoredColumns)
            .map(column -> column.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
  }

  /**
   * Inside an actor, adds a scheduling point that is not a statement. The explorer assumes that the
   * step conflicts with every other step.
   */
  public void step(String text) {
    context.runExplicitStep(text);
  }

  /** Inside an actor, adds a note to its column of the timeline. */
  public void note(String text) {
    context.recordNote(text);
  }

  /**
   * Sets the limits of the search. A search that reaches one fails as incomplete.
   *
   * @param schedules the maximum number of schedules; 50,000 by default
   * @param statements the maximum number of statements in each schedule; 200 by default
   * @throws IllegalArgumentException if a limit is less than 1
   */
  public void budget(int schedules, int statements) {
    definition.limits = new ExplorationLimits(schedules, statements);
  }

  /**
   * Sets the limits of the watchdog, which ends code that does not reach its next statement.
   *
   * @param cpuTime for one step of an actor; 2 s by default. A set-up or an invariant gets four
   *     times as much.
   * @param blockedTime for a wait on something outside the race; 30 s by default
   * @throws IllegalArgumentException if a limit is not positive
   */
  public void setWatchdogLimits(Duration cpuTime, Duration blockedTime) {
    definition.watchdogLimits = new WatchdogLimits(cpuTime, blockedTime);
  }

  /** Lets the test pass although the search did not cover every behaviour. It then proves less. */
  public void allowIncompleteSearch() {
    definition.allowsIncompleteSearch = true;
  }

  /**
   * Executes every schedule, including equivalent ones. Use it when actors communicate through
   * state that the explorer cannot see, such as a file or a static field of a library.
   */
  public void disableReduction() {
    definition.allowsReduction = false;
  }

  /**
   * Also explores the schedules in which one JDBC call fails.
   *
   * @param kinds the kinds of call that can fail; all kinds if none is given
   */
  public void failEachCall(CallKind... kinds) {
    enableFaults(1, kinds);
  }

  /** As {@link #failEachCall}, and also the schedules in which two calls fail. */
  public void failEachPairOfCalls(CallKind... kinds) {
    enableFaults(2, kinds);
  }

  /** Fails the race if an actor does not close a connection or a statement that it opened. */
  public void forbidLeaks() {
    definition.forbidsLeaks = true;
  }

  private void enableFaults(int maxFaults, CallKind... kinds) {
    definition.maxFaults = maxFaults;
    definition.faultKinds =
        kinds.length == 0 ? EnumSet.allOf(CallKind.class) : EnumSet.copyOf(List.of(kinds));
  }

  private <T> Actor<T> addActor(String name, Callable<@Nullable Object> code) {
    int index = actorCount++;
    if (serverIndex.isEmpty()) {
      definition.actors.add(new ActorState(name, code));
    } else if (serverIndex.getAsInt() == index) {
      definition.actors.get(index).code = code;
      definition.actors.get(index).contextLoader = Thread.currentThread().getContextClassLoader();
    }
    return new Actor<>(definition.actors.get(index), definition);
  }
}
