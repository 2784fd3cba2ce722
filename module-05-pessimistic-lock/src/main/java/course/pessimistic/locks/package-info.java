/** Processes, and the shared and exclusive locks that they hold. */
@NullMarked
package course.pessimistic.locks;

import org.jspecify.annotations.NullMarked;
