/** Module 02: a Row Data Gateway for the directory, and what transactions do not prevent. */
@NullMarked
package course.rdg;

import org.jspecify.annotations.NullMarked;
