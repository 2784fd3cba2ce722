package lockstep.authoring.mutation;

/**
 * Replaces the characters from {@code start} up to, but not including, {@code end}.
 *
 * @param description the {@link MutantKey#change}. Instructors store it, so its wording is a stored
 *     format.
 */
record SourceEdit(int start, int end, String replacement, String description) {
  private static final int MAX_QUOTED_LENGTH = 60;

  String applyTo(String source) {
    return source.substring(0, start) + replacement + source.substring(end);
  }

  static String describeReplacement(String original, String replacement) {
    return "replace " + quoteCode(original) + " with " + quoteCode(replacement);
  }

  /** Quotes the beginning of {@code code} on one line, independently of how it was wrapped. */
  static String quoteCode(String code) {
    String line = code.strip().replaceAll("\\s+", " ").replace("( ", "(").replace(" .", ".");
    return line.length() > MAX_QUOTED_LENGTH
        ? "`" + line.substring(0, MAX_QUOTED_LENGTH) + "...`"
        : "`" + line + "`";
  }
}
