/** Reads the instructor's overrides and applies them and the late policy to check results. */
@NullMarked
package lockstep.grader.overrides;

import org.jspecify.annotations.NullMarked;
