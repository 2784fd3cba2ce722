/** Builds the Gradescope autograder zip and contains the program that it runs. */
@NullMarked
package lockstep.grader.gradescope;

import org.jspecify.annotations.NullMarked;
