/** The student's side of a handout: its manifest, updates and submission packs. */
@NullMarked
package lockstep.course.handout;

import org.jspecify.annotations.NullMarked;
