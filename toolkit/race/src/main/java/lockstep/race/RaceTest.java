package lockstep.race;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that takes a {@link Race}, and passes if every schedule does. Each schedule has a new
 * instance of the test class, on which the {@code @BeforeEach} and {@code @AfterEach} methods run.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(RaceExtension.class)
public @interface RaceTest {}
