/** Exercise 6.9: race tests for an interface, which run on correct and on faulty code. */
@NullMarked
package course.jpa.racetest;

import org.jspecify.annotations.NullMarked;
