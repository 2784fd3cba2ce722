/** JUnit annotations and extensions for the course modules' tests. */
@NullMarked
package lockstep.checks;

import org.jspecify.annotations.NullMarked;
