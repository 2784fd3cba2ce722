/** The directory of people, in which a person is locked while their form is open. */
@NullMarked
package course.pessimistic.people;

import org.jspecify.annotations.NullMarked;
