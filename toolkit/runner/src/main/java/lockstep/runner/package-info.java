/** Runs an exercise's checks in a worker JVM and collects the results. */
@NullMarked
package lockstep.runner;

import org.jspecify.annotations.NullMarked;
