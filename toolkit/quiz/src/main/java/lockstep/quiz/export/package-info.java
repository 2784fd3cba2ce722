/** Writes questions as printable pages, as Moodle XML and as a QTI package. */
@NullMarked
package lockstep.quiz.export;

import org.jspecify.annotations.NullMarked;
