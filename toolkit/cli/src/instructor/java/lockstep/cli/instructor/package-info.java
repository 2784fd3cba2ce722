/** The subcommands that need the grader or authoring module. A handout omits them. */
@NullMarked
package lockstep.cli.instructor;

import org.jspecify.annotations.NullMarked;
