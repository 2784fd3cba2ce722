/** The web framework that the course modules' given code uses. */
@NullMarked
package lockstep.support;

import org.jspecify.annotations.NullMarked;
