package lockstep.grader.submission;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses names such as {@code 10417-500231 - Ada Okafor - Mar 2, 2026 1152 PM}, to which the flat
 * layout appends the file name. The numbers are internal ids that no gradebook export contains.
 */
final class BrightspaceNameParser {
  private static final String SEGMENT = "(?:(?! - ).)*";
  private static final Pattern ENTRY_NAME =
      Pattern.compile(
          "(?s)(\\d+-\\d+) ?- (.+?) - (%1$s20\\d\\d%1$s\\d\\d%1$s)( - .+)?".formatted(SEGMENT));

  private BrightspaceNameParser() {}

  /** Returns the entries that have a Brightspace name. */
  static List<ParsedEntry> parseEntries(List<FileNode> entries) {
    List<ParsedEntry> parsedEntries = new ArrayList<>();
    for (FileNode entry : entries) {
      Matcher name = ENTRY_NAME.matcher(entry.getName());
      if (name.matches()) {
        String feedbackPath =
            entry.getName().substring(0, name.end(3))
                + (entry.getKind() == FileNode.NodeKind.DIRECTORY ? "/" : " - ")
                + "feedback.html";
        parsedEntries.add(
            ParsedEntry.ofAttempt(
                entry,
                new StudentIdentity(name.group(1), name.group(2), feedbackPath, null),
                name.group(3)));
      }
    }
    return parsedEntries;
  }
}
