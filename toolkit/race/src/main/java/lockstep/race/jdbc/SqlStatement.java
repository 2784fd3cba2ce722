package lockstep.race.jdbc;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * SQL as it is sent to the driver.
 *
 * @param parameters the bound values by JDBC parameter index, which starts at 1
 */
public record SqlStatement(String sql, Map<Integer, @Nullable Object> parameters) {}
