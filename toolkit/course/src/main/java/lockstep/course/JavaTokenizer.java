package lockstep.course;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits Java code into tokens, so that it can be compared without comments and whitespace. */
public final class JavaTokenizer {
  // "//" must follow whitespace, so that a URL does not start a comment.
  private static final Pattern COMMENT_OR_HEADER =
      Pattern.compile("(?m)/\\*(?s:.*?)\\*/|(?:^|\\s)//.*|^(?:import|package) .*");
  private static final Pattern COMMENT = Pattern.compile("(?m)/\\*((?s:.*?))\\*/|(?:^|\\s)//(.*)");
  private static final Pattern LEADING_ASTERISK = Pattern.compile("(?m)^\\h*\\*");
  private static final Pattern WORD_OR_SYMBOL = Pattern.compile("\\w+|[^\\s\\w\"]");

  private JavaTokenizer() {}

  /** Returns whether two sources differ only in comments and whitespace. */
  public static boolean hasSameTokens(String firstSource, String secondSource) {
    return firstSource.equals(secondSource) || tokenize(firstSource).equals(tokenize(secondSource));
  }

  /**
   * Tokenizes a source file, which need not compile.
   *
   * @return identifiers, single-character symbols and literals; a string or character literal keeps
   *     its opening quote, so it never equals another kind of token
   */
  public static List<String> tokenize(String source) {
    StreamTokenizer tokenizer = new StreamTokenizer(new StringReader(source));
    tokenizer.resetSyntax();
    tokenizer.whitespaceChars(0, ' ');
    for (char c = '!'; c <= 0xff; c++) {
      if (Character.isJavaIdentifierPart(c)) {
        tokenizer.wordChars(c, c);
      }
    }
    tokenizer.quoteChar('"');
    tokenizer.quoteChar('\'');
    tokenizer.slashSlashComments(true);
    tokenizer.slashStarComments(true);
    List<String> tokens = new ArrayList<>();
    try {
      for (int tokenType; (tokenType = tokenizer.nextToken()) != StreamTokenizer.TT_EOF; ) {
        tokens.add(
            switch (tokenType) {
              case StreamTokenizer.TT_WORD -> tokenizer.sval;
              case '"', '\'' -> Character.toString(tokenType) + tokenizer.sval;
              default -> Character.toString(tokenType);
            });
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return tokens;
  }

  /**
   * Splits any text that may contain Java code, such as Markdown, into words and symbols. Unlike
   * {@link #tokenize}, it also splits string literals, omits {@code import} and {@code package}
   * lines, and loses no text after an unmatched quote or comment delimiter.
   */
  public static List<String> splitWords(String text) {
    return WORD_OR_SYMBOL
        .matcher(COMMENT_OR_HEADER.matcher(text).replaceAll(" "))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** Returns the text of all comments without their delimiters, which uncomments any code. */
  public static String extractComments(String text) {
    return COMMENT
        .matcher(text)
        .results()
        .map(
            comment ->
                comment.group(1) == null
                    ? comment.group(2)
                    : LEADING_ASTERISK.matcher(comment.group(1)).replaceAll(""))
        .collect(joining("\n"));
  }
}
