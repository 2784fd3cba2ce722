/** Starts, monitors and kills worker JVMs, and exchanges messages with them. */
@NullMarked
package lockstep.runner.process;

import org.jspecify.annotations.NullMarked;
