/** Verifies that a course is complete and that its checks distinguish solutions from mistakes. */
@NullMarked
package lockstep.authoring.verify;

import org.jspecify.annotations.NullMarked;
