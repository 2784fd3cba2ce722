/** The parcel register: versions, the states behind them, and compress. */
@NullMarked
package course.pessimistic.versions;

import org.jspecify.annotations.NullMarked;
