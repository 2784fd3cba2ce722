/** Generates a synthetic class with known grades, for tests and the benchmark. */
@NullMarked
package lockstep.grader.sample;

import org.jspecify.annotations.NullMarked;
