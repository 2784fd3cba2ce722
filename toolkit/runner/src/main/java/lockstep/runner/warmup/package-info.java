/** Sample workloads that load and JIT-compile library code in worker JVMs. */
@NullMarked
package lockstep.runner.warmup;

import org.jspecify.annotations.NullMarked;
