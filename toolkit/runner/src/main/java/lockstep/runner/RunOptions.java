package lockstep.runner;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import lockstep.checks.DeclaredCheck;
import lockstep.race.db.DatabaseEngine;
import lockstep.runner.CheckResult.Outcome;

/**
 * Selects which of an exercise's checks run, and on which database.
 *
 * @param onlyCheck the name of the only check to run
 * @param stopsOnTimeout whether a timeout skips all remaining checks
 * @param databaseEngine where the checks create their databases
 * @param replayToken selects one race and one schedule of it; all other checks are skipped
 * @param passedRaceNames see {@link #withPassedRaces}
 */
public record RunOptions(
    FailurePolicy failurePolicy,
    Optional<String> onlyCheck,
    boolean includesHidden,
    boolean stopsOnTimeout,
    DatabaseEngine databaseEngine,
    Optional<String> replayToken,
    Set<String> passedRaceNames) {

  /** Runs every public check on H2. */
  public static final RunOptions ALL =
      new RunOptions(
          FailurePolicy.CONTINUE,
          Optional.empty(),
          false,
          false,
          DatabaseEngine.H2,
          Optional.empty(),
          Set.of());

  /** Which checks still run after a check has failed. */
  public enum FailurePolicy {
    CONTINUE,
    SKIP_REST_OF_STEP,
    /** Only races, and no check after one that exceeded a limit. */
    RACES_ONLY,
    STOP
  }

  public RunOptions withStopOnFailure() {
    return withFailurePolicy(FailurePolicy.STOP);
  }

  /** Runs only as many checks as are needed to determine which steps pass. */
  public RunOptions withSkipRestOfFailedStep() {
    return withFailurePolicy(FailurePolicy.SKIP_REST_OF_STEP);
  }

  /** After a failure, runs only the checks that {@link #withPassedRaces} can omit later. */
  public RunOptions withOnlyRacesAfterFailure() {
    return withFailurePolicy(FailurePolicy.RACES_ONLY);
  }

  /**
   * Reports the races among {@code passedCheckNames} as passed without running them. A race has its
   * own copy of the static fields, so its omission does not change the result of another check.
   */
  public RunOptions withPassedRaces(Set<String> passedCheckNames) {
    return new RunOptions(
        failurePolicy,
        onlyCheck,
        includesHidden,
        stopsOnTimeout,
        databaseEngine,
        replayToken,
        passedCheckNames);
  }

  /** Skips all checks after a timeout, for a caller that will then repeat the run. */
  public RunOptions withStopOnTimeout() {
    return new RunOptions(
        failurePolicy,
        onlyCheck,
        includesHidden,
        true,
        databaseEngine,
        replayToken,
        passedRaceNames);
  }

  public RunOptions withOnlyCheck(String checkName) {
    return new RunOptions(
        failurePolicy,
        Optional.of(checkName),
        includesHidden,
        stopsOnTimeout,
        databaseEngine,
        replayToken,
        passedRaceNames);
  }

  public RunOptions withHiddenChecks() {
    return new RunOptions(
        failurePolicy,
        onlyCheck,
        true,
        stopsOnTimeout,
        databaseEngine,
        replayToken,
        passedRaceNames);
  }

  public RunOptions withDatabaseEngine(DatabaseEngine engine) {
    return new RunOptions(
        failurePolicy,
        onlyCheck,
        includesHidden,
        stopsOnTimeout,
        engine,
        replayToken,
        passedRaceNames);
  }

  public RunOptions withReplayToken(String token) {
    return new RunOptions(
        failurePolicy,
        onlyCheck,
        includesHidden,
        stopsOnTimeout,
        databaseEngine,
        Optional.of(token),
        passedRaceNames);
  }

  /** Returns whether the replay token, which has the form {@code method:schedule}, names it. */
  boolean isReplayOf(DeclaredCheck check) {
    return check.race()
        && replayToken.filter(token -> token.startsWith(check.method() + ":")).isPresent();
  }

  boolean isPassedRace(DeclaredCheck check) {
    return check.scenario() && passedRaceNames.contains(check.name());
  }

  /** Returns why {@code check} must be skipped, or empty if it must run. */
  Optional<String> findSkipReason(DeclaredCheck check, List<CheckResult> previousResults) {
    if (!onlyCheck.orElse(check.name()).equals(check.name())
        || (replayToken.isPresent() && !isReplayOf(check))) {
      return Optional.of("Not run, because another check was selected.");
    }
    return previousResults.stream().anyMatch(previous -> causesSkip(previous, check))
        ? Optional.of("Not run, because an earlier check failed.")
        : Optional.empty();
  }

  private boolean causesSkip(CheckResult previous, DeclaredCheck check) {
    if (stopsOnTimeout && previous.timedOut()) {
      return true;
    }
    boolean sameStep = previous.step() == check.step();
    // An incomplete search does not decide its step, but a later failure does.
    return previous.isFailed()
        && !previous.isIncomplete()
        && switch (failurePolicy) {
          case STOP -> true;
          case SKIP_REST_OF_STEP -> sameStep;
          case RACES_ONLY -> !check.scenario() || previous.outcome() != Outcome.FAILED;
          // After a check exceeds a limit, the rest of its step would probably exceed it too.
          case CONTINUE -> sameStep && previous.outcome() != Outcome.FAILED;
        };
  }

  private RunOptions withFailurePolicy(FailurePolicy policy) {
    return new RunOptions(
        policy,
        onlyCheck,
        includesHidden,
        stopsOnTimeout,
        databaseEngine,
        replayToken,
        passedRaceNames);
  }
}
