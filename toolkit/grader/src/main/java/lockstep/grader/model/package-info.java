/**
 * Grades and check results, as stored in {@code records/} and {@code last-run.json}.
 *
 * <p>Record components are JSON keys of format 1, so a renamed component needs {@code JsonProperty}
 * with the stored key. That format stores an empty string for a name, cause or message without
 * text.
 */
@NullMarked
package lockstep.grader.model;

import org.jspecify.annotations.NullMarked;
