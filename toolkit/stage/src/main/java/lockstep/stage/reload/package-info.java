/** Redeploys the application and reruns the checks when a source file changes. */
@NullMarked
package lockstep.stage.reload;

import org.jspecify.annotations.NullMarked;
