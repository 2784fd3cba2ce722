/** Lets a framework, such as Spring, create the test instance and the application of a race. */
@NullMarked
package lockstep.race.spi;

import org.jspecify.annotations.NullMarked;
