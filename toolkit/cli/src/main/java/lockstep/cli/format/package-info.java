/** Formats results, progress and backups as styled terminal text. */
@NullMarked
package lockstep.cli.format;

import org.jspecify.annotations.NullMarked;
