/** Optimistic Offline Lock: any user can edit, and a save based on a stale read is rejected. */
@NullMarked
package course.optimistic;

import org.jspecify.annotations.NullMarked;
