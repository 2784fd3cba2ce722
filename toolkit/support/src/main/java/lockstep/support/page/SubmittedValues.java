package lockstep.support.page;

import java.util.Optional;

/** The values of a submitted form. {@code lockstep.support.Form} implements it. */
public interface SubmittedValues {
  /** Returns the unvalidated value of the field {@code name}, or empty if it was not submitted. */
  Optional<String> findRawValue(String name);
}
