/** Watch mode, which checks the current exercise whenever a file is saved. */
@NullMarked
package lockstep.cli.watch;

import org.jspecify.annotations.NullMarked;
