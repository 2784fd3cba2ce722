/** Races for the benchmark. The explorer does not instrument the package {@code lockstep}. */
@NullMarked
package workload;

import org.jspecify.annotations.NullMarked;
