/** HTML page builders: the shared layout, tables, forms, notices and templates. */
@NullMarked
package lockstep.support.page;

import org.jspecify.annotations.NullMarked;
