/** A simulation that compares optimistic with pessimistic locking under contention. */
@NullMarked
package course.pessimistic.contention;

import org.jspecify.annotations.NullMarked;
