/** Grades the submissions of a class and writes grades and feedback. */
@NullMarked
package lockstep.grader;

import org.jspecify.annotations.NullMarked;
