/** Runs a web application on embedded Jetty. */
@NullMarked
package lockstep.support.host;

import org.jspecify.annotations.NullMarked;
