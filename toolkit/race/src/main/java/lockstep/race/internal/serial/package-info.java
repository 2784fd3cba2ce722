/** Compares a schedule with the serial orders of its actors, and names the anomaly. */
@NullMarked
package lockstep.race.internal.serial;

import org.jspecify.annotations.NullMarked;
