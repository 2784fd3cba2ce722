package course.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.RollbackException;
import lockstep.race.Actor;
import lockstep.race.Throwables;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.OptimisticLockingFailureException;

/** Assertions on what an operation throws. A conflict can have JPA's type or Spring's. */
final class ExceptionAssertions {
  private ExceptionAssertions() {}

  static <T> Actor<T> allowConflict(Actor<T> actor) {
    return actor
        .mayThrow(OptimisticLockException.class)
        .mayThrow(OptimisticLockingFailureException.class);
  }

  /** Returns what {@code operation} throws, or null. A failed assertion inside it is propagated. */
  static @Nullable Throwable catchException(ThrowingCallable operation) {
    Throwable thrown = catchThrowable(operation);
    if (thrown instanceof AssertionError error) {
      throw error;
    }
    return thrown;
  }

  static void assertSucceeds(String situation, ThrowingCallable operation) {
    assertNoException(situation, catchException(operation));
  }

  static void assertNoException(String situation, @Nullable Throwable thrown) {
    assertThat(thrown)
        .withFailMessage("%s The user cannot save, and got %s.", situation, formatException(thrown))
        .isNull();
  }

  static void assertConflict(String situation, ThrowingCallable operation) {
    Throwable thrown = catchException(operation);
    assertThat(isConflict(thrown))
        .withFailMessage(
            "%s The user must be told of a conflict, but got %s.",
            situation, formatException(thrown))
        .isTrue();
  }

  static void assertThrows(
      String situation, Class<? extends Throwable> expected, ThrowingCallable operation) {
    Throwable thrown = catchException(operation);
    assertThat(thrown)
        .withFailMessage(
            "%s The caller expects %s, but got %s.",
            situation, expected.getSimpleName(), formatException(thrown))
        .isInstanceOf(expected);
  }

  /** Asserts that {@code thrown} is {@code failure} or is caused by it, and is not a conflict. */
  static void assertPropagated(String situation, Throwable failure, @Nullable Throwable thrown) {
    assertThat(
            thrown != null
                && !isConflict(thrown)
                && Throwables.getCauseChain(thrown).contains(failure))
        .withFailMessage(
            "%s That is neither a result nor a conflict, so the caller needs the exception, but got %s.",
            situation, formatException(thrown))
        .isTrue();
  }

  /** Returns the type and the first line of the message, or "no exception" for null. */
  static String formatException(@Nullable Throwable thrown) {
    if (thrown == null) {
      return "no exception";
    }
    // Hibernate appends the driver's message and the SQL in brackets, and the list of calls has
    // both.
    String summary = String.valueOf(thrown.getMessage()).split("\\R| \\[", 2)[0];
    if (summary.startsWith("Unexpected row count")) {
      summary = "the statement found no row";
    }
    String text = "%s (%s)".formatted(thrown.getClass().getSimpleName(), summary);
    return thrown instanceof RollbackException && thrown.getCause() != null
        ? text + ", caused by " + thrown.getCause().getClass().getSimpleName()
        : text;
  }

  private static boolean isConflict(@Nullable Throwable thrown) {
    return thrown instanceof OptimisticLockException
        || thrown instanceof OptimisticLockingFailureException;
  }
}
