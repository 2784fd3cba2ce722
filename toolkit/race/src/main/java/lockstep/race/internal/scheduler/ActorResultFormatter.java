package lockstep.race.internal.scheduler;

import java.util.Optional;
import lockstep.race.Throwables;
import lockstep.race.internal.classloading.SourceLocator;
import lockstep.race.internal.model.ActorState;

/** Formats how an actor ended, for the last entry in its column and for failure messages. */
final class ActorResultFormatter {
  private static final int MAX_RESULT_LENGTH = 60;
  private static final int MAX_EXCEPTION_LENGTH = 140;

  private ActorResultFormatter() {}

  static Optional<String> formatResult(ActorState actor) {
    if (actor.failure != null) {
      String exception =
          actor.failure instanceof AssertionError
              ? Throwables.getTypeName(actor.failure)
              : Throwables.formatTypeAndMessage(actor.failure);
      return Optional.of(
          "throws "
              + (exception.length() > MAX_EXCEPTION_LENGTH
                  ? exception.substring(0, MAX_EXCEPTION_LENGTH) + "..."
                  : exception));
    }
    // Any other toString might print an address, which differs from run to run.
    Object result = actor.result;
    boolean isPrintable =
        result instanceof Number
            || result instanceof Boolean
            || result instanceof Enum
            || (result instanceof String text
                && text.length() <= MAX_RESULT_LENGTH
                && !text.contains("\n"));
    return isPrintable ? Optional.of("returns " + result) : Optional.empty();
  }

  /** Returns the innermost line of the code under test, such as {@code Shop.java:12}. */
  static Optional<String> findLocation(StackTraceElement[] stack, SourceLocator locator) {
    return Throwables.findSourceLocations(stack, locator::isUnderTest).stream().findFirst();
  }

  /** Returns text to append to a sentence, such as " at Shop.java:12". */
  static String formatLocation(StackTraceElement[] stack, SourceLocator locator) {
    return findLocation(stack, locator).map(location -> " at " + location).orElse("");
  }
}
