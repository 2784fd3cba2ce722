package lockstep.checks;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;

/**
 * Marks a test method of an {@link Exercise}. The method may take a {@code Database}, which is
 * created for this check, or a {@code Race}, which makes it a scenario definition that runs once
 * for each schedule. In a test-writing exercise, it takes a {@link BlackBoxEvaluation}.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
public @interface Check {
  /**
   * The 1-based number of the exercise step in the manifest. The step scores only if this check
   * passes.
   */
  int step();

  /**
   * The display name: a sentence that states the expected behaviour, unique within the exercise.
   */
  String name();
}
