/** Runs a race one scheduling step at a time. */
@NullMarked
package lockstep.stage.stepper;

import org.jspecify.annotations.NullMarked;
