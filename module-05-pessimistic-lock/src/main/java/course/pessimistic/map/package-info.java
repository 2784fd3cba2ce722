/** Tables, layers and areas of the parcel map. */
@NullMarked
package course.pessimistic.map;

import org.jspecify.annotations.NullMarked;
