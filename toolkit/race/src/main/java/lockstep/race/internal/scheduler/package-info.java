/** Executes one schedule: runs one actor at a time and records what each step accessed. */
@NullMarked
package lockstep.race.internal.scheduler;

import org.jspecify.annotations.NullMarked;
