/** What a scenario declares, and what a search learns about it. */
@NullMarked
package lockstep.race.internal.model;

import org.jspecify.annotations.NullMarked;
