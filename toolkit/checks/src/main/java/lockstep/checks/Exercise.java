package lockstep.checks;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import lockstep.checks.allowlist.AllowlistExtension;
import org.junit.jupiter.api.DisplayNameGeneration;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks the test class of an exercise. Its {@link Check} methods run sorted by step and then in
 * source order, each on a new thread.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@TestMethodOrder(CheckMethodOrderer.class)
@DisplayNameGeneration(CheckDisplayNameGenerator.class)
@ExtendWith({
  AllowlistExtension.class,
  DatabaseParameterResolver.class,
  BlackBoxEvaluationResolver.class,
  CourseRaceExtension.class,
  ThreadPerCheckInterceptor.class
})
public @interface Exercise {}
