/** The lecture server: one application for two users, with its SQL log, tables and checks. */
@NullMarked
package lockstep.stage;

import org.jspecify.annotations.NullMarked;
