package lockstep.checks;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lockstep.race.Outcome;
import lockstep.race.Race;
import lockstep.race.Verdict;
import lockstep.support.BlackBoxTest;

/**
 * Evaluates the {@link BlackBoxTest} methods that a student wrote for one step. A {@link Check}
 * declares it as its parameter, adds implementations and calls {@link #evaluate}. Each
 * implementation needs a constructor that takes a {@code DataSource}.
 */
public final class BlackBoxEvaluation {
  private static final Set<Verdict> DETECTING_VERDICTS =
      Set.of(Verdict.CHECK_FAILED, Verdict.ACTOR_FAILED, Verdict.DEADLOCK, Verdict.ENDLESS);

  private final Class<?> checkClass;
  private final int step;
  private final List<Class<?>> correctImplementations = new ArrayList<>();
  private final Map<Class<?>, String> symptomsByFaultyImplementation = new LinkedHashMap<>();

  BlackBoxEvaluation(Class<?> checkClass, int step) {
    this.checkClass = checkClass;
    this.step = step;
  }

  /**
   * Declares the race of the test and the implementation that are being evaluated. The class of the
   * checks must call this from a method {@code void declareRace(Race race)}, because the explorer
   * reloads and instruments only the code that such a method reaches.
   *
   * @param checkClass the result of {@code getClass()} in that method
   */
  public static void declareRace(Race race, Class<?> checkClass) throws Exception {
    BlackBoxTrial.declareActiveTrial(race, checkClass.getClassLoader());
  }

  /** Adds an implementation on which every test must pass. */
  public BlackBoxEvaluation addCorrect(Class<?> implementation) {
    correctImplementations.add(implementation);
    return this;
  }

  /**
   * Adds an implementation on which at least one test must fail. It must behave correctly when the
   * actors run one after the other and no call fails.
   *
   * @param symptom a sentence that says what a user loses, shown if no test detects the fault
   */
  public BlackBoxEvaluation addFaulty(Class<?> implementation, String symptom) {
    symptomsByFaultyImplementation.put(implementation, symptom);
    return this;
  }

  /**
   * Runs this step's tests of {@code studentClass} on every implementation.
   *
   * @throws AssertionError if a test fails on a correct implementation, or none detects a fault
   * @throws IllegalStateException if no correct or no faulty implementation was added
   */
  public void evaluate(Class<?> studentClass, Class<?> interfaceType) {
    if (correctImplementations.isEmpty() || symptomsByFaultyImplementation.isEmpty()) {
      throw new IllegalStateException(
          "Call addCorrect and addFaulty at least once each before evaluate.");
    }
    List<Method> tests = BlackBoxTestFinder.findTests(studentClass, interfaceType, step);
    List<Class<?>> implementations =
        new ArrayList<>(
            Stream.concat(
                    correctImplementations.stream(),
                    symptomsByFaultyImplementation.keySet().stream())
                .toList());
    // In a fixed order, a test could count its runs to learn when it should fail.
    Collections.shuffle(implementations);
    Set<Class<?>> detectedImplementations = new HashSet<>();
    Optional<String> rejection = Optional.empty();
    int rejectedIndex = correctImplementations.size();
    for (Class<?> implementation : implementations) {
      List<BlackBoxTrial> trials =
          tests.stream().map(test -> new BlackBoxTrial(checkClass, test, implementation)).toList();
      int index = correctImplementations.indexOf(implementation);
      if (index < 0) {
        if (rejection.isEmpty() && trials.stream().anyMatch(BlackBoxEvaluation::detectsFault)) {
          detectedImplementations.add(implementation);
        }
      } else if (index < rejectedIndex) {
        // The first one in declaration order is reported, so the message is deterministic.
        Optional<String> found = findRejection(trials);
        if (found.isPresent()) {
          rejection = found;
          rejectedIndex = index;
        }
      }
    }
    if (rejection.isPresent()) {
      throw new AssertionError(rejection.get());
    }
    requireAllDetected(detectedImplementations);
  }

  /** A test that also fails without concurrency has recognized the class, not found its fault. */
  private static boolean detectsFault(BlackBoxTrial trial) {
    return trial
            .findFailure()
            .map(Outcome::verdict)
            .filter(DETECTING_VERDICTS::contains)
            .isPresent()
        && trial.runSerially().passed();
  }

  private static Optional<String> findRejection(List<BlackBoxTrial> trials) {
    for (BlackBoxTrial trial : trials) {
      Optional<Outcome> failure = trial.findFailure();
      if (failure.isPresent()) {
        return Optional.of(describeRejection(trial, failure.get()));
      }
    }
    return Optional.empty();
  }

  private static String describeRejection(BlackBoxTrial trial, Outcome failure) {
    String subject = "Your test " + trial.test().getName();
    return switch (failure.verdict()) {
      case SET_UP_FAILED ->
          "%s proves nothing, because it throws before its actors start:\n%s"
              .formatted(subject, failure.message());
      case NO_STEPS -> subject + " proves nothing, because no actor calls the implementation.";
      case INCOMPLETE ->
          "%s proves nothing, because its search is incomplete. It may have at most %d schedules, and must make the same calls in each. Use fewer actors and calls, and no random values."
              .formatted(subject, BlackBoxTrial.MAX_SCHEDULES);
      default ->
          "%s rejects correct code: it fails on %s, which meets the contract.\n\n%s%s"
              .formatted(
                  subject,
                  trial.implementation().getSimpleName(),
                  failure.timeline().events().isEmpty() ? "" : failure.timeline() + "\n\n",
                  failure.message());
    };
  }

  private void requireAllDetected(Set<Class<?>> detectedImplementations) {
    Map<Class<?>, String> undetected = new LinkedHashMap<>(symptomsByFaultyImplementation);
    undetected.keySet().removeAll(detectedImplementations);
    if (!undetected.isEmpty()) {
      throw new AssertionError(
          "Your tests detect %d of %d faulty implementations. These would reach users:\n%s"
              .formatted(
                  detectedImplementations.size(),
                  symptomsByFaultyImplementation.size(),
                  undetected.entrySet().stream()
                      .map(fault -> "  " + fault.getKey().getSimpleName() + ": " + fault.getValue())
                      .collect(joining("\n"))));
    }
  }
}
