package lockstep.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a race test that a student writes. The method takes a {@link BlackBoxRace} and the
 * interface under test. The exercise's checks run it on correct and on faulty implementations.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface BlackBoxTest {
  /** The 1-based number of the exercise step that the test belongs to. */
  int step();
}
