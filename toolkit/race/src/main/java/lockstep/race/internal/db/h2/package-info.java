/** In-memory databases on H2, and the detection and control of H2's lock waits. */
@NullMarked
package lockstep.race.internal.db.h2;

import org.jspecify.annotations.NullMarked;
