/** Pessimistic Offline Lock: locks that are rows, and outlive the request. */
@NullMarked
package course.pessimistic;

import org.jspecify.annotations.NullMarked;
