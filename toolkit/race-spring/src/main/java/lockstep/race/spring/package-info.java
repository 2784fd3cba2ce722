/**
 * Runs a {@code @RaceTest} on the beans of a Spring test class. Spring and the explorer find these
 * classes on the class path, so a test does not refer to them.
 */
@NullMarked
package lockstep.race.spring;

import org.jspecify.annotations.NullMarked;
