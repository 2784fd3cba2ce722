/** What each actor did, in order, and how that is shown. */
@NullMarked
package lockstep.race.timeline;

import org.jspecify.annotations.NullMarked;
