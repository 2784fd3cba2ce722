/** JDBC helpers that the rest of the module shares. */
@NullMarked
package course.pessimistic.sql;

import org.jspecify.annotations.NullMarked;
