/** Generates the files of a new module or exercise. */
@NullMarked
package lockstep.authoring.scaffold;

import org.jspecify.annotations.NullMarked;
