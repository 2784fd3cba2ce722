/** Measures the commands as external processes, alternating with their baselines. */
@NullMarked
package lockstep.benchmark;

import org.jspecify.annotations.NullMarked;
