package lockstep.authoring.mutation;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What the checks did with one mutant.
 *
 * @param checkId the check that killed it or whose search was incomplete; otherwise null
 */
record MutantResult(
    Status status, @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String checkId) {
  enum Status {
    NOT_COMPILED,
    KILLED,
    /** Killed by a time limit instead of an assertion. */
    TIMED_OUT,
    /** No check failed, but a race did not explore every schedule. */
    INCOMPLETE,
    SURVIVED
  }

  boolean isKilled() {
    return status == Status.KILLED || status == Status.TIMED_OUT;
  }
}
