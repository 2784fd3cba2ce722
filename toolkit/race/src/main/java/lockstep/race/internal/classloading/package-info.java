/** Loads and instruments a separate copy of the code under test. */
@NullMarked
package lockstep.race.internal.classloading;

import org.jspecify.annotations.NullMarked;
