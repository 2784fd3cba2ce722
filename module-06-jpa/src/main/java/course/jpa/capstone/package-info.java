/** Exercise 6.10: the requirements of the seat reservation service. */
@NullMarked
package course.jpa.capstone;

import org.jspecify.annotations.NullMarked;
