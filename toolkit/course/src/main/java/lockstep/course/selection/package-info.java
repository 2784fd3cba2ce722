/** Selects the sources to grade from a submission, for both {@code grade} and {@code pack}. */
@NullMarked
package lockstep.course.selection;

import org.jspecify.annotations.NullMarked;
