/** Reads and edits CSV files, preserving their encoding, separator and number format. */
@NullMarked
package lockstep.grader.csv;

import org.jspecify.annotations.NullMarked;
