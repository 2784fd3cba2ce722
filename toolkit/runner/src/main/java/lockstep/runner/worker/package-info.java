/** The code that runs inside the check worker JVM, together with student code. */
@NullMarked
package lockstep.runner.worker;

import org.jspecify.annotations.NullMarked;
