/** Decides whether two steps conflict, from their SQL, the catalog and their Java accesses. */
@NullMarked
package lockstep.race.internal.dependency;

import org.jspecify.annotations.NullMarked;
