/** Renders the text templates of handouts and scaffolds. */
@NullMarked
package lockstep.authoring.template;

import org.jspecify.annotations.NullMarked;
