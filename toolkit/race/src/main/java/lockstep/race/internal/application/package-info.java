/** Keeps an application running over many schedules, and restores its state between them. */
@NullMarked
package lockstep.race.internal.application;

import org.jspecify.annotations.NullMarked;
