/** Renders the outputs of a grading run: feedback, staff pages, report, CSV and JPlag input. */
@NullMarked
package lockstep.grader.report;

import org.jspecify.annotations.NullMarked;
