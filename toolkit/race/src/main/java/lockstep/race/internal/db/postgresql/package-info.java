/** The SQL and driver calls that are specific to PostgreSQL. */
@NullMarked
package lockstep.race.internal.db.postgresql;

import org.jspecify.annotations.NullMarked;
