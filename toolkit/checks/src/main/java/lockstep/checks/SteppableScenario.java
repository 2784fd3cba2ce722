package lockstep.checks;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a scenario definition that has a failing schedule, which the student must find. It is not a
 * {@link Check}, because exploration would always fail it. The exercise's checks replay the
 * student's schedule on it, and the lecture page lists it for manual stepping.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface SteppableScenario {
  /** The invariant that the failing schedule violates, as a sentence. */
  String name();
}
