/** Splits a download by student and reads the sources of each submission. */
@NullMarked
package lockstep.grader.submission;

import org.jspecify.annotations.NullMarked;
