package lockstep.authoring.mutation;

import static java.util.stream.Collectors.joining;
import static lockstep.authoring.mutation.SourceEdit.describeReplacement;
import static lockstep.authoring.mutation.SourceEdit.quoteCode;
import static lockstep.course.SyntaxTree.findNodes;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Mutates the SQL in string literals. It uses patterns instead of an SQL parser, because a literal
 * may be only a fragment of a statement. Every edit keeps all {@code ?} placeholders; otherwise any
 * check would kill the mutant because of its parameter count.
 */
final class SqlMutator {
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?s)\\b(WHERE|FOR UPDATE|ORDER BY)\\b|^\\s*(?i:select\\b.*\\bfrom|update\\b.*\\bset|(delete\\s+from|(insert|merge)\\s+into))\\b");
  private static final String OPERAND = "(?:\\?|'[^']*'|-?[\\w.]++(?:\\([^()]*\\))?+)";
  private static final String TERM = OPERAND + "(?:\\s*[-+*]\\s*" + OPERAND + ")*+";
  private static final Pattern PREDICATE =
      Pattern.compile(
          ("(?i)\\b(?<keyword>WHERE|AND|OR|ON|HAVING)[\\s(]+(?<predicate>%1$s(?:"
                  + "\\s*(?<operator><>|!=|<=|>=|[=<>])\\s*%1$s"
                  + "|\\s+IS\\s+(?:NOT\\s+)?NULL"
                  + "|\\s+(?:NOT\\s+)?(?:IN\\s*\\([^()]*\\)|BETWEEN\\s+%1$s\\s+AND\\s+%1$s"
                  + "|I?LIKE\\s+%1$s(?:\\s+ESCAPE\\s+%1$s)?)))(?=(?<or>\\s+OR\\b)?)")
              .formatted(TERM));
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?i)(?:\\bSET\\s|,)\\s*(?<column>\\w+)\\s*=\\s*(?<value>" + TERM + ")");
  private static final Pattern ROW_LOCK =
      Pattern.compile("(?i)\\bFOR\\s+UPDATE(\\s+(NOWAIT|SKIP\\s+LOCKED))?");
  private static final Pattern SORT_KEY =
      Pattern.compile("(?i)\\b(ORDER\\s+BY\\s+" + OPERAND + ")(?:\\s+(?:ASC|(DESC))\\b)?");
  private static final Map<String, List<String>> OPERATOR_REPLACEMENTS =
      Map.of(
          "=", List.of("<=", ">="),
          "<>", List.of("<", ">"),
          "!=", List.of("<", ">"),
          "<", List.of("<="),
          "<=", List.of("<"),
          ">", List.of(">="),
          ">=", List.of(">"));

  private final ParsedSource source;
  private final List<SourceEdit> edits = new ArrayList<>();

  SqlMutator(ParsedSource source) {
    this.source = source;
  }

  List<SourceEdit> findEdits(Tree member) {
    Set<LiteralTree> sqlLiterals = new LinkedHashSet<>();
    for (ExpressionTree expression : findNodes(member, ExpressionTree.class)) {
      List<LiteralTree> parts = findConcatenatedLiterals(expression).toList();
      String text = parts.stream().map(part -> (String) part.getValue()).collect(joining(" "));
      if (STATEMENT.matcher(text).find()) {
        sqlLiterals.addAll(parts);
      }
    }
    for (LiteralTree literal : sqlLiterals) {
      mutatePredicates(createMatcher(PREDICATE, literal));
      mutateAssignments(createMatcher(ASSIGNMENT, literal));
      for (Matcher lock = createMatcher(ROW_LOCK, literal); lock.find(); ) {
        edits.add(new SourceEdit(lock.start(), lock.end(), "", "drop " + quoteCode(lock.group())));
      }
      for (Matcher key = createMatcher(SORT_KEY, literal); key.find(); ) {
        String reversed = key.group(1) + (key.group(2) == null ? " DESC" : "");
        edits.add(
            new SourceEdit(
                key.start(), key.end(), reversed, describeReplacement(key.group(), reversed)));
      }
    }
    return edits;
  }

  /** Returns the string literals that {@code expression} is or concatenates. */
  static Stream<LiteralTree> findConcatenatedLiterals(ExpressionTree expression) {
    return switch (expression) {
      case LiteralTree literal when literal.getValue() instanceof String -> Stream.of(literal);
      case BinaryTree sum when sum.getKind() == Tree.Kind.PLUS ->
          Stream.of(sum.getLeftOperand(), sum.getRightOperand())
              .flatMap(SqlMutator::findConcatenatedLiterals);
      default -> Stream.of();
    };
  }

  /** The positions that the matcher returns are positions in the file. */
  private Matcher createMatcher(Pattern pattern, LiteralTree literal) {
    int end = source.getEnd(literal);
    return pattern.matcher(source.getText(0, end)).region(source.getStart(literal), end);
  }

  private void mutatePredicates(Matcher matcher) {
    while (matcher.find()) {
      String predicate = matcher.group("predicate");
      int start = matcher.start("predicate");
      int end = matcher.end("predicate");
      boolean isAlternative =
          matcher.group("keyword").equalsIgnoreCase("OR") || matcher.group("or") != null;
      String neutralized = "(" + predicate + (isAlternative ? " AND 1 = 0)" : " OR 1 = 1)");
      edits.add(
          new SourceEdit(start, end, neutralized, "drop the predicate " + quoteCode(predicate)));
      for (String operator :
          OPERATOR_REPLACEMENTS.getOrDefault(
              String.valueOf(matcher.group("operator")), List.of())) {
        String replacement =
            source.getText(start, matcher.start("operator"))
                + operator
                + source.getText(matcher.end("operator"), end);
        edits.add(
            new SourceEdit(start, end, replacement, describeReplacement(predicate, replacement)));
      }
    }
  }

  private void mutateAssignments(Matcher matcher) {
    while (matcher.find()) {
      String column = matcher.group("column");
      String value = matcher.group("value");
      edits.add(
          new SourceEdit(
              matcher.start("value"),
              matcher.end("value"),
              "CASE WHEN 1 = 1 THEN %s ELSE %s END".formatted(column, value),
              "drop the assignment " + quoteCode(column + " = " + value)));
    }
  }
}
