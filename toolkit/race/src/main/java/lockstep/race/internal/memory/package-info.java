/** Finds the Java state that actors share, and the loops that only poll. */
@NullMarked
package lockstep.race.internal.memory;

import org.jspecify.annotations.NullMarked;
