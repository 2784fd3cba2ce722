/** File utilities that the toolkit's modules share. Nothing here depends on the course model. */
@NullMarked
package lockstep.io;

import org.jspecify.annotations.NullMarked;
