/** A box office on Spring Boot, with a faulty and a fixed service. */
@NullMarked
package example.boxoffice;

import org.jspecify.annotations.NullMarked;
