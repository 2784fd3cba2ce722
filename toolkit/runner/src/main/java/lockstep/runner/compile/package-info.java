/** Compiles a module incrementally, and isolates errors to the exercises that they affect. */
@NullMarked
package lockstep.runner.compile;

import org.jspecify.annotations.NullMarked;
