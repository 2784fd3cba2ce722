/** Stops module code that exceeds its CPU or heap limit in the lecture server's JVM. */
@NullMarked
package lockstep.stage.limits;

import org.jspecify.annotations.NullMarked;
