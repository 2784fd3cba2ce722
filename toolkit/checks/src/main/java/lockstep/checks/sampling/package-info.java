/** Runs a sample of a race's schedules in the check JVM, as the data for quiz questions. */
@NullMarked
package lockstep.checks.sampling;

import org.jspecify.annotations.NullMarked;
