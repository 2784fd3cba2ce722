/** Small programs that find out which isolation anomalies a database allows. */
@NullMarked
package lockstep.race.anomaly;

import org.jspecify.annotations.NullMarked;
