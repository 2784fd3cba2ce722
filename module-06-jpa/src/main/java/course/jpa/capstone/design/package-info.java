/** Your design for exercise 6.10. Add any classes and subpackages that you need. */
@NullMarked
package course.jpa.capstone.design;

import org.jspecify.annotations.NullMarked;
