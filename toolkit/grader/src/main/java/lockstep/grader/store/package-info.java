/** Locks the grading output directory, reads what earlier runs stored, and replaces its files. */
@NullMarked
package lockstep.grader.store;

import org.jspecify.annotations.NullMarked;
