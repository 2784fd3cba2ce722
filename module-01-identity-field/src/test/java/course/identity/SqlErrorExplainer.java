package course.identity;

import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lockstep.race.Race;
import lockstep.race.jdbc.SqlFormatter;

/** Explains H2's errors to a student who is new to JDBC. */
final class SqlErrorExplainer {
  // [*] is the error position. H2's list of expected tokens misleads beginners, so it is omitted.
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile("Syntax error in SQL statement \"(.*?)\\[\\*](.*?)\"(; expected.*)?");

  private static final String VARIABLE_HINT =
      "SQL cannot access Java variables: pass each value through a ? placeholder.";

  private SqlErrorExplainer() {}

  static String explainError(SQLException error) {
    String message = SqlFormatter.getShortMessage(error).replaceFirst("\\.? \\[\\d+-\\d+]$", "");
    if (error.getSQLState() == null) {
      return "The exception did not come from the database. Its message is: " + message;
    }
    Matcher syntaxError = SYNTAX_ERROR.matcher(message);
    return syntaxError.matches()
        ? formatSyntaxError(
            collapseWhitespace(syntaxError.group(1)), collapseWhitespace(syntaxError.group(2)))
        : "The database reported: " + message + "." + findHint(error);
  }

  /** Runs {@code request}. An SQLException fails the check with an explanation. */
  static void runOrExplain(String situation, Race.Action request) throws Exception {
    try {
      request.run();
    } catch (SQLException e) {
      throw new AssertionError(situation + " ended with an SQLException.\n\n" + explainError(e), e);
    }
  }

  private static String formatSyntaxError(String parsedSql, String remainingSql) {
    String hint =
        parsedSql.contains("'")
            ? "An apostrophe ends a string literal. A value that is bound to a ? is safe."
            : "The form is: UPDATE table SET column = ? WHERE column = ?\n" + VARIABLE_HINT;
    return "The database could not parse your SQL from this position:\n\n  %s%s\n  %s^\n\n%s"
        .formatted(parsedSql, remainingSql, " ".repeat(parsedSql.length()), hint);
  }

  private static String findHint(SQLException error) {
    return switch (error.getSQLState()) {
      case "90012" -> "\nEach ? needs a value. They are numbered from 1, from left to right.";
      case "90008" ->
          "\n"
              + "Your SQL has no ? with that number. They are numbered from 1, and a '?' in quotes"
              + " is only text.";
      case "42S22" ->
          "\nSQL treats an unquoted word as a column name: id, first_name, last_name or room.\n"
              + VARIABLE_HINT;
      case "90130" ->
          "\nA PreparedStatement has its SQL already, so executeUpdate takes no argument.";
      default -> "";
    };
  }

  /** H2 prints the line breaks of a text block as Unicode escapes. */
  private static String collapseWhitespace(String sql) {
    return sql.replaceAll("(\\\\000[9ad]| )+", " ");
  }
}
