/** Creates handouts and detects solution code in them. */
@NullMarked
package lockstep.authoring.handout;

import org.jspecify.annotations.NullMarked;
