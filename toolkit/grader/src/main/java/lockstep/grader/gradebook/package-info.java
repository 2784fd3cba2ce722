/** Parses the instructor's gradebook export and overrides file. */
@NullMarked
package lockstep.grader.gradebook;

import org.jspecify.annotations.NullMarked;
