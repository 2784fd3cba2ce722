package lockstep.race.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fits SQL into a narrow column. Later lines are indented by two spaces. */
final class LineWrapper {
  private static final Pattern LONG_SELECT_LIST =
      Pattern.compile("(?i)^(SELECT )[\\w., ]{25,}?( FROM )");
  private static final Pattern LITERAL = Pattern.compile("(?<!\\w)'(?:[^']|'')*+'(?!\\w)");
  private static final Pattern CLAUSE =
      Pattern.compile("(?i) (?=(FROM|WHERE|SET|VALUES|ORDER BY|FOR UPDATE|JOIN)\\b)");

  private static final Pattern BREAK = Pattern.compile(" |(?<=,)(?=\\S)");

  private LineWrapper() {}

  /** Omits a long list of selected columns, and breaks lines between clauses where possible. */
  static List<String> wrapSql(String text, int width) {
    String abbreviated = LONG_SELECT_LIST.matcher(text).replaceFirst("$1...$2");
    List<String> lines = new ArrayList<>();
    int start = 0;
    for (String maskedClause : CLAUSE.splitAsStream(maskLiterals(abbreviated)).toList()) {
      String clause = abbreviated.substring(start, start + maskedClause.length());
      start += clause.length() + 1;
      if (!lines.isEmpty() && lines.getLast().length() + 1 + clause.length() <= width) {
        lines.add(lines.removeLast() + " " + clause);
      } else {
        lines.addAll(wrapWords(lines.isEmpty() ? clause : "  " + clause, width));
      }
    }
    return lines;
  }

  /** A word or a quoted value that is longer than {@code width} makes its line longer. */
  static List<String> wrapWords(String text, int width) {
    List<String> lines = new ArrayList<>();
    String remainder = text;
    while (remainder.length() > width) {
      int breakIndex = findBreakIndex(maskLiterals(remainder), width);
      if (breakIndex < 0) {
        break;
      }
      lines.add(remainder.substring(0, breakIndex));
      remainder = "  " + remainder.substring(breakIndex).strip();
    }
    lines.add(remainder);
    return lines;
  }

  /** Returns -1 if the text cannot be broken. */
  private static int findBreakIndex(String text, int width) {
    int separatorIndex =
        Math.max(text.lastIndexOf(',', width - 1) + 1, text.lastIndexOf(" AND ", width));
    int breakIndex = separatorIndex > width / 3 ? separatorIndex : text.lastIndexOf(' ', width);
    if (breakIndex > 2) {
      return breakIndex;
    }
    Matcher next = BREAK.matcher(text);
    return next.find(width) ? next.start() : -1;
  }

  /** Returns text of the same length in which no quoted value contains a break. */
  private static String maskLiterals(String text) {
    return LITERAL.matcher(text).replaceAll(literal -> "_".repeat(literal.group().length()));
  }
}
