/** A cache of bounded size. */
@NullMarked
package lockstep.race.internal.cache;

import org.jspecify.annotations.NullMarked;
