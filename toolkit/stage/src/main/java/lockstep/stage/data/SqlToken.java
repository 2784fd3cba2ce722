package lockstep.stage.data;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A token of an SQL statement, for syntax highlighting.
 *
 * @param cssClass the space-separated CSS classes of the token
 */
public record SqlToken(String cssClass, String text) {
  private static final int MAX_UNWRAPPED_LENGTH = 24;
  private static final Pattern TOKEN_PATTERN =
      Pattern.compile(
          """
          (?<value>'[^']*'?|\\b\\d+\\b)
          |(?<keyword>\\b(?i:SELECT|INSERT|UPDATE|DELETE|MERGE|INTO|VALUES|FROM|JOIN|SET|WHERE|AND|OR
            |NOT|EXISTS|ORDER|GROUP|BY|FOR|COMMIT|ROLLBACK)\\b)
          |\\w+|[^\\w']+
          """,
          Pattern.COMMENTS);

  /** Splits {@code sql} into tokens whose concatenated text equals {@code sql}. */
  public static List<SqlToken> tokenizeSql(String sql) {
    return TOKEN_PATTERN
        .matcher(sql)
        .results()
        .map(match -> new SqlToken(getCssClass(match), match.group()))
        .toList();
  }

  private static String getCssClass(MatchResult match) {
    if (match.group("value") != null) {
      return match.group().length() > MAX_UNWRAPPED_LENGTH ? "value" : "value short";
    }
    if (match.group().equalsIgnoreCase("WHERE")) {
      return "keyword where";
    }
    return match.group("keyword") != null ? "keyword" : "plain";
  }
}
