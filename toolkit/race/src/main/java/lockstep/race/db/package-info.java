/** Throw-away databases, and how each engine shows that a statement is waiting. */
@NullMarked
package lockstep.race.db;

import org.jspecify.annotations.NullMarked;
