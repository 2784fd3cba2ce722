/** Backs up a user's files before a command changes them, and restores them. */
@NullMarked
package lockstep.course.backup;

import org.jspecify.annotations.NullMarked;
