package lockstep.grader.gradebook;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lockstep.grader.csv.CsvDocument;

/**
 * The header of a grade column, without the id and the maximum that a platform appends.
 *
 * @param maximum the maximum that a Blackboard or Brightspace header states; empty otherwise
 * @param type the display type that a Blackboard header states; empty otherwise
 */
record GradeColumnHeader(String title, String maximum, String type) {
  // The labels in brackets are translated.
  private static final Pattern BLACKBOARD_HEADER =
      Pattern.compile("(.*?) ?\\[([^\\[\\]\\d]*)(\\d[\\d.,]*)([^\\[\\]]*)\\] ?(\\| ?\\d+)?");
  private static final Pattern BRIGHTSPACE_HEADER =
      Pattern.compile("(.*?)(?: points grade)? ?<[^<>]*?max ?points: ?([\\d.,]+)[^<>]*>");

  /** Parses a header that {@link CsvDocument#normalizeHeader} has normalized. */
  static GradeColumnHeader of(String header) {
    Matcher blackboard = BLACKBOARD_HEADER.matcher(header);
    if (blackboard.matches()
        && (blackboard.group(5) != null || blackboard.group(2).startsWith("total pts"))) {
      return new GradeColumnHeader(
          blackboard.group(1), blackboard.group(3), blackboard.group(2) + blackboard.group(4));
    }
    Matcher brightspace = BRIGHTSPACE_HEADER.matcher(header);
    if (brightspace.matches()) {
      return new GradeColumnHeader(brightspace.group(1), brightspace.group(2), "");
    }
    return new GradeColumnHeader(header.replaceFirst(" ?\\(\\d+\\)$| points grade$", ""), "", "");
  }

  static boolean matchesTitle(String header, String title) {
    String normalizedTitle = CsvDocument.normalizeHeader(title);
    return header.equals(normalizedTitle) || of(header).title().equals(normalizedTitle);
  }

  boolean isFromBlackboard() {
    return !type.isEmpty();
  }

  /** Returns false for a Blackboard column that is calculated or does not display points. */
  boolean acceptsPoints() {
    return !type.matches(".*\\b(up to|percentage|letter|text|complete)\\b.*");
  }
}
