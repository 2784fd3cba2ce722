package course.pessimistic.web;

import course.pessimistic.locks.Processes;
import course.pessimistic.sql.Rows;
import java.sql.SQLException;
import java.time.Clock;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/** Reads the table {@code form_locks} for display. No page decides on a lock from it. */
public final class FormLeases {
  private static final DateTimeFormatter TIME_FORMAT =
      DateTimeFormatter.ofPattern("HH:mm:ss 'UTC'", Locale.ROOT);

  /** The view model of a form lock. */
  public record Lease(long processId, String holder, String endTime, boolean expired) {
    String formatEnd() {
      return (expired ? "expired at " : "ends at ") + endTime;
    }
  }

  private final QueryRunner sql;
  private final Processes processes;
  private final Clock clock;

  FormLeases(DataSource database, Clock clock) {
    this.sql = new QueryRunner(database);
    this.processes = new Processes(database);
    this.clock = clock;
  }

  /** Returns each lease by the id of its person, including those that have expired. */
  Map<Long, Lease> findAll() throws SQLException {
    record LeaseRow(long personId, long processId, LocalDateTime end) {}
    List<LeaseRow> rows =
        sql.query(
            "SELECT * FROM form_locks",
            Rows.all(
                row ->
                    new LeaseRow(
                        row.getLong("person_id"),
                        row.getLong("process_id"),
                        row.getObject("lease_ends", LocalDateTime.class))));
    Map<Long, Lease> leases = new HashMap<>();
    for (LeaseRow row : rows) {
      boolean expired = !row.end().toInstant(ZoneOffset.UTC).isAfter(clock.instant());
      leases.put(
          row.personId(),
          new Lease(
              row.processId(),
              processes.describe(row.processId()),
              TIME_FORMAT.format(row.end()),
              expired));
    }
    return leases;
  }

  Optional<Lease> find(long personId) throws SQLException {
    return Optional.ofNullable(findAll().get(personId));
  }
}
