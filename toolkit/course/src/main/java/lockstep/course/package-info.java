/** The course model, its directory layout and the parser for {@code exercises.toml}. */
@NullMarked
package lockstep.course;

import org.jspecify.annotations.NullMarked;
