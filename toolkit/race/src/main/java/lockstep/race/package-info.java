/** Runs JDBC code through every interleaving of its statements. */
@NullMarked
package lockstep.race;

import org.jspecify.annotations.NullMarked;
