package lockstep.race.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Formats statements, values and errors for display. The result is never sent to a database. */
public final class SqlFormatter {
  private static final int MAX_VALUE_LENGTH = 40;
  private static final int MAX_BATCH_ENTRIES = 3;
  private static final int MARIADB_DUPLICATE_KEY = 1062;
  private static final int MARIADB_LOCK_TIMEOUT = 1205;
  // With innodb_snapshot_isolation=ON, MariaDB reports a write conflict with SQLState HY000.
  private static final int MARIADB_RECORD_CHANGED = 1020;

  private SqlFormatter() {}

  /** Returns a short description of the error that is the same on every run. */
  public static String format(SQLException error) {
    if (isDeadlock(error)) {
      return "rolled back: deadlock or write conflict";
    }
    String state = Objects.requireNonNullElse(error.getSQLState(), "");
    if (state.equals("23505") || error.getErrorCode() == MARIADB_DUPLICATE_KEY) {
      return "rejected: duplicate key";
    }
    if (List.of("HYT00", "55P03").contains(state) || error.getErrorCode() == MARIADB_LOCK_TIMEOUT) {
      return "rejected: lock timeout";
    }
    return "error: " + getShortMessage(error);
  }

  /** Returns whether the database rolled back for a deadlock or a write conflict. */
  public static boolean isDeadlock(SQLException error) {
    return "40001".equals(error.getSQLState())
        || "40P01".equals(error.getSQLState())
        || ("HY000".equals(error.getSQLState()) && error.getErrorCode() == MARIADB_RECORD_CHANGED);
  }

  /** Returns the message without the SQL and the session id that drivers and DbUtils append. */
  public static String getShortMessage(Throwable error) {
    String message =
        String.valueOf(error.getMessage())
            .stripLeading()
            .replaceAll("\\(conn=\\d+\\) |ERROR: |FATAL: ", "");
    return message.split("; SQL statement:| Query: |\n", 2)[0];
  }

  /** Returns the statement on one line, with its parameters as literals. */
  public static String format(SqlStatement statement) {
    Map<Integer, @Nullable Object> parameters = statement.parameters();
    StringBuilder text = new StringBuilder();
    boolean quoted = false;
    int index = 0;
    String stripped = statement.sql().strip();
    for (int i = 0; i < stripped.length(); i++) {
      char c = stripped.charAt(i);
      quoted ^= c == '\'';
      if (c == '?' && !quoted && parameters.containsKey(++index)) {
        text.append(formatLiteral(parameters.get(index)));
      } else if (!Character.isWhitespace(c)) {
        text.append(c);
      } else if (!Character.isWhitespace(stripped.charAt(i - 1))) {
        text.append(' ');
      }
    }
    return text.toString();
  }

  static String formatBatch(List<SqlStatement> entries) {
    return entries.stream()
        .limit(MAX_BATCH_ENTRIES)
        .map(SqlFormatter::format)
        .collect(
            Collectors.joining(
                "; ",
                "batch of " + entries.size() + ": ",
                entries.size() > MAX_BATCH_ENTRIES ? "; ..." : ""));
  }

  static String formatRowCount(long rows, String suffixIfAny) {
    return rows == 0 ? "0 rows" : rows + (rows == 1 ? " row" : " rows") + suffixIfAny;
  }

  static String formatLiteral(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    if (value instanceof Number || value instanceof Boolean) {
      return value.toString();
    }
    String text = value instanceof byte[] bytes ? bytes.length + " bytes" : value.toString();
    if (text.length() > MAX_VALUE_LENGTH) {
      text = text.substring(0, MAX_VALUE_LENGTH) + "...";
    }
    return "'" + text.replace("'", "''").replace('\n', ' ') + "'";
  }
}
