/** JPA and Spring: the patterns of the earlier modules, as Hibernate and Spring supply them. */
@NullMarked
package course.jpa;

import org.jspecify.annotations.NullMarked;
