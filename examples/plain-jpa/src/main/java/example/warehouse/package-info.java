/** A warehouse on plain JPA, with a faulty and a fixed service. */
@NullMarked
package example.warehouse;

import org.jspecify.annotations.NullMarked;
