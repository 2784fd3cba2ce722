/** A JDBC proxy that passes each call to an interceptor. */
@NullMarked
package lockstep.race.jdbc;

import org.jspecify.annotations.NullMarked;
