/** Temporary schemas on a database server, which are reset and reused between schedules. */
@NullMarked
package lockstep.race.internal.db.server;

import org.jspecify.annotations.NullMarked;
