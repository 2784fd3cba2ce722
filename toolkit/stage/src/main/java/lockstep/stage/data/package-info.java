/** The SQL log and the table diffs on the lecture page. */
@NullMarked
package lockstep.stage.data;

import org.jspecify.annotations.NullMarked;
