/** Generates multiple-choice questions whose keys come from running the races of exercises. */
@NullMarked
package lockstep.quiz;

import org.jspecify.annotations.NullMarked;
