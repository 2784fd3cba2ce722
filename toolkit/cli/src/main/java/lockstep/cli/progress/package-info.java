/** Stores check results and revealed hints in {@code .lockstep}. */
@NullMarked
package lockstep.cli.progress;

import org.jspecify.annotations.NullMarked;
