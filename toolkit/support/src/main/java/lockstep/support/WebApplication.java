package lockstep.support;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import lockstep.support.page.Link;

/**
 * A module's web application. The class needs a public no-argument constructor. Its package must
 * contain the resource {@code schema.sql}, and may contain {@code seed.sql} with sample rows.
 *
 * <p>One deployment serves all users, each under {@code /as/<user>/}. There are no cookies or
 * sessions: {@code request.getRemoteUser()} identifies the user, and every link starts with {@code
 * request.getContextPath()}. The lecture server redeploys the application whenever a source file is
 * saved, so state that outlives a request must be stored in the database.
 */
@FunctionalInterface
public interface WebApplication {

  /**
   * Creates the application's servlets and filters and registers them in {@code routes}.
   *
   * @param dataSource the application's database
   * @param clock the application's time source; on the lecture server it is a {@link ManualClock}
   */
  void install(Routes routes, DataSource dataSource, Clock clock);

  /**
   * Returns the names of the tables that the lecture page shows.
   *
   * @return the table names in display order, or an empty list to show all tables
   */
  default List<String> tables() {
    return List.of();
  }

  /**
   * Returns the application pages that the lecture page shows as additional tabs, such as a map.
   * They are requested as the user {@code lecturer} after every change, so a GET request to them
   * must have no side effects.
   */
  default List<Link> panels() {
    return List.of();
  }

  /**
   * Returns the clock increments. The lecture page shows one button for each, which advances its
   * {@link ManualClock} by that duration.
   */
  default List<Duration> clockSteps() {
    return List.of();
  }
}
