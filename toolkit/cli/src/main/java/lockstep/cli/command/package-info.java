/** The root command and the subcommands that a handout includes. */
@NullMarked
package lockstep.cli.command;

import org.jspecify.annotations.NullMarked;
