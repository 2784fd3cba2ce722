/** The entry points of the {@code lockstep} command line. */
@NullMarked
package lockstep.cli;

import org.jspecify.annotations.NullMarked;
