package lockstep.quiz;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lockstep.io.TextFiles;

/**
 * Removes comments and blank lines from Java code, joins wrapped lines and indents them uniformly,
 * so that the layout does not tell variants apart. The result is what the quiz both shows and
 * compiles, so a timeline's line numbers refer to it.
 */
final class SourceCompactor {
  private static final int MAX_LINE_LENGTH = 88;
  private static final Pattern LITERAL_OR_COMMENT =
      Pattern.compile(
          "(?s)\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\"|\"(?:[^\"\\\\\n]++|\\\\.)*+\""
              + "|'(?:[^'\\\\\n]|\\\\.)++'|(?<comment>//[^\n]*+|/\\*.*?\\*/)");
  private static final Pattern PLACEHOLDER = Pattern.compile("\"_*\"");
  private static final Pattern SQL_TEXT_BLOCK =
      Pattern.compile("(?si)\"\"\"\\s*(SELECT|INSERT|UPDATE|DELETE|MERGE)\\s.*");
  private static final Pattern CONTINUED_END = Pattern.compile(".*([,(=]|->)");
  private static final Pattern CONTINUING_START =
      Pattern.compile("([.?:]|\\+ |&&|\\|\\||throws ).*");
  private static final Pattern COMPLETE_LINE = Pattern.compile("|.*[;{}:]|@\\w+(\\(.*\\))?");

  private final Queue<String> literals = new ArrayDeque<>();

  private SourceCompactor() {}

  static String compact(String source) {
    SourceCompactor compactor = new SourceCompactor();
    String code =
        LITERAL_OR_COMMENT
            .matcher(TextFiles.normalize(source))
            .replaceAll(
                match ->
                    match.group("comment") != null ? " " : compactor.maskLiteral(match.group()));
    return compactor.indentLines(joinLines(code));
  }

  static int countOpenBraces(String code) {
    return code.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum();
  }

  /** Returns a placeholder that is as wide as the literal's first line. */
  private String maskLiteral(String literal) {
    literals.add(literal);
    return '"' + "_".repeat(literal.lines().findFirst().orElseThrow().length() - 2) + '"';
  }

  private static List<String> joinLines(String code) {
    List<String> lines = new ArrayList<>();
    for (String line : code.lines().map(String::strip).filter(text -> !text.isEmpty()).toList()) {
      String previous = lines.isEmpty() ? "" : lines.getLast();
      if (!previous.isEmpty()
          && previous.length() + line.length() < MAX_LINE_LENGTH
          && (CONTINUED_END.matcher(previous).matches()
              || CONTINUING_START.matcher(line).matches())) {
        String separator = previous.endsWith("(") || line.startsWith(".") ? "" : " ";
        lines.add(lines.removeLast() + separator + line);
      } else {
        lines.add(line);
      }
    }
    return lines;
  }

  private String indentLines(List<String> lines) {
    StringBuilder text = new StringBuilder();
    int depth = 0;
    String previous = "";
    for (String line : lines) {
      int level =
          line.startsWith("}")
              ? depth - 1
              : depth
                  + (COMPLETE_LINE.matcher(previous).matches() && !previous.matches("try \\(.*;")
                      ? 0
                      : 2);
      String literalIndent = "  ".repeat(Math.max(0, depth + 2));
      text.append("  ".repeat(Math.max(0, level)))
          .append(
              PLACEHOLDER
                  .matcher(line)
                  .replaceAll(match -> Matcher.quoteReplacement(restoreLiteral(literalIndent))))
          .append('\n');
      depth += countOpenBraces(line);
      previous = line;
    }
    return text.toString();
  }

  /** Indentation is significant in a text block, unless it contains SQL. */
  private String restoreLiteral(String indent) {
    String literal = Objects.requireNonNullElse(literals.poll(), "");
    return SQL_TEXT_BLOCK.matcher(literal).matches()
        ? literal.lines().map(String::strip).collect(Collectors.joining("\n" + indent))
        : literal;
  }
}
