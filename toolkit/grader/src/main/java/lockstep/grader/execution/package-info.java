/** Runs the checks on one student's sources in worker JVMs. */
@NullMarked
package lockstep.grader.execution;

import org.jspecify.annotations.NullMarked;
