/** Generates mutants of the solutions and runs the checks on them, for {@code verify --mutate}. */
@NullMarked
package lockstep.authoring.mutation;

import org.jspecify.annotations.NullMarked;
