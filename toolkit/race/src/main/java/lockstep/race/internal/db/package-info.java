/** What the scheduler needs from a database engine. Each engine has a subpackage. */
@NullMarked
package lockstep.race.internal.db;

import org.jspecify.annotations.NullMarked;
