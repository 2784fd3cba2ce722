/** Identity Field: identifying rows, and generating an id for a new row. */
@NullMarked
package course.identity;

import org.jspecify.annotations.NullMarked;
