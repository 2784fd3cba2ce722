package lockstep.checks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lockstep.race.db.Schema;

/**
 * Validates the SQL with which a student defines tables. The database's owner runs that SQL, and
 * could also read files and define functions, so only tables, indexes and sequences are accepted.
 */
public final class StudentSchema {
  private static final int MAX_LENGTH = 20_000;

  // A string has no backslash, because only some engines read that as an escape character.
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<ignored>\\s+|--[^\\r\\n]*|/\\*(?s:.*?)\\*/)"
              + "|[A-Za-z_]\\w*|\\d+(?:\\.\\d+)?|(?:'[^'\\\\]*')++|<>|<=|>=|!=|[(),;=<>+*-]");

  private static final String NAME = "(?:IF NOT EXISTS )?\\w+";

  /** Matches a statement from which the text in parentheses has been removed. */
  private static final Pattern STATEMENT_OUTLINE =
      Pattern.compile(
          "CREATE (?:TABLE %1$s \\( \\)|(?:UNIQUE )?INDEX %1$s ON \\w+ \\( \\)|SEQUENCE %1$s(?: (?:START WITH|INCREMENT BY) \\d+){0,2})"
              .formatted(NAME));

  private static final Set<String> QUERY_KEYWORDS = Set.of("SELECT", "TABLE", "VALUES");

  /** Any other word before a parenthesis could be the name of a function. */
  private static final Set<String> WORDS_BEFORE_PARENTHESIS =
      Set.of(
          ("KEY UNIQUE CHECK IN AND OR NOT DEFAULT IDENTITY CHAR CHARACTER VARCHAR VARYING DECIMAL"
                  + " NUMERIC TIME TIMESTAMP CURRENT_TIMESTAMP LENGTH COALESCE")
              .split(" "));

  private StudentSchema() {}

  /**
   * Returns a schema that consists of the validated tokens of {@code script}. The original text is
   * not executed, so an engine cannot read a comment or a quote differently.
   *
   * @throws AssertionError if {@code script} contains anything that is not accepted
   */
  public static Schema parse(String script) {
    if (script.length() > MAX_LENGTH) {
      throw new AssertionError(
          "The schema has %d characters, but the limit is %d."
              .formatted(script.length(), MAX_LENGTH));
    }
    List<String> statements = new ArrayList<>();
    for (List<String> tokens : splitStatements(script)) {
      validateStatement(tokens);
      statements.add(String.join(" ", tokens));
    }
    if (statements.isEmpty()) {
      throw new AssertionError("The schema is empty. It needs a CREATE TABLE statement.");
    }
    return new Schema(String.join(";\n", statements));
  }

  private static List<List<String>> splitStatements(String script) {
    List<List<String>> statements = new ArrayList<>(List.of(new ArrayList<>()));
    Matcher token = TOKEN.matcher(script);
    for (int index = 0; index < script.length(); index = token.end()) {
      if (!token.region(index, script.length()).lookingAt()) {
        throw createError(
            "the text that starts with " + script.substring(index).lines().findFirst().orElse(""),
            "Write names without quotes or dots, and strings without backslashes.");
      }
      if (token.group().equals(";")) {
        statements.add(new ArrayList<>());
      } else if (token.group("ignored") == null) {
        statements.getLast().add(token.group());
      }
    }
    statements.removeIf(List::isEmpty);
    return statements;
  }

  private static void validateStatement(List<String> tokens) {
    List<String> words = tokens.stream().map(token -> token.toUpperCase(Locale.ROOT)).toList();
    List<String> outline = new ArrayList<>();
    List<Integer> nestedIndexes = new ArrayList<>();
    int depth = 0;
    for (int index = 0; index < words.size(); index++) {
      depth -= words.get(index).equals(")") ? 1 : 0;
      if (depth > 0) {
        nestedIndexes.add(index);
      } else {
        outline.add(words.get(index));
      }
      depth += words.get(index).equals("(") ? 1 : 0;
    }
    if (!STATEMENT_OUTLINE.matcher(String.join(" ", outline)).matches()) {
      throw createError(
          "the statement " + String.join(" ", outline).replace("( )", "(...)"),
          "Use CREATE TABLE name (...), CREATE INDEX and CREATE SEQUENCE, and end each with a semicolon.");
    }
    nestedIndexes.forEach(index -> validateNestedWord(words, index));
  }

  /** The outline has matched, so the word is neither the first nor the last. */
  private static void validateNestedWord(List<String> words, int index) {
    String word = words.get(index);
    if (QUERY_KEYWORDS.contains(word)) {
      throw createError("the keyword " + word, "A definition cannot contain a query.");
    }
    if (word.matches("\\w+")
        && words.get(index + 1).equals("(")
        && !WORDS_BEFORE_PARENTHESIS.contains(word)
        && !words.get(index - 1).equals("REFERENCES")) {
      throw createError(word + "(...)", "Use standard column types, and call no function.");
    }
  }

  private static AssertionError createError(String subject, String remedy) {
    return new AssertionError("The schema may not contain " + subject + "\n" + remedy);
  }
}
