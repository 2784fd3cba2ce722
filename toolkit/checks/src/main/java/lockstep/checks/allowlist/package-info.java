/** The allowlist of APIs for student code, enforced in the runner, in Maven and in an IDE. */
@NullMarked
package lockstep.checks.allowlist;

import org.jspecify.annotations.NullMarked;
