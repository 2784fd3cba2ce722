/** The SQL and driver calls that are specific to MariaDB. */
@NullMarked
package lockstep.race.internal.db.mariadb;

import org.jspecify.annotations.NullMarked;
