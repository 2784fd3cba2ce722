/** Chooses the schedules to execute, and minimizes a failing one. */
@NullMarked
package lockstep.race.internal.search;

import org.jspecify.annotations.NullMarked;
