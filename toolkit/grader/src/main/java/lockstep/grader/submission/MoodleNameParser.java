package lockstep.grader.submission;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses names such as {@code Ada Okafor_70311_assignsubmission_file}. */
final class MoodleNameParser {
  private static final Pattern FULL_NAME =
      Pattern.compile("(?s)((.*?)_(\\d+)_assignsubmission_)([a-z]+)(_?)(.*)");
  private static final Pattern SHORT_NAME = Pattern.compile("([^_]+ [^_]+|Participant)_(\\d+)");

  private MoodleNameParser() {}

  /** Returns the entries that have a Moodle name. */
  static List<ParsedEntry> parseEntries(List<FileNode> entries) {
    return entries.stream().flatMap(entry -> parseEntry(entry).stream()).toList();
  }

  private static Optional<ParsedEntry> parseEntry(FileNode entry) {
    boolean isDirectory = entry.getKind() == FileNode.NodeKind.DIRECTORY;
    Matcher fullName = FULL_NAME.matcher(entry.getName());
    if (fullName.matches()) {
      // All Moodle versions accept the trailing underscore; versions before 4.1 require it.
      String feedbackPath =
          fullName.group(1) + "file" + (isDirectory ? fullName.group(5) : "_") + "/feedback.html";
      return Optional.of(
          ParsedEntry.of(
              entry,
              new StudentIdentity(fullName.group(3), fullName.group(2), feedbackPath, null)));
    }
    if (entry.getName().contains("_assignsubmission_")) {
      return Optional.of(
          ParsedEntry.ofUnidentified(entry, "The Moodle file name contains no participant id."));
    }
    Matcher shortName = SHORT_NAME.matcher(entry.getName());
    if (!isDirectory || !shortName.matches()) {
      return Optional.empty();
    }
    String feedbackPath = entry.getName() + "_assignsubmission_file/feedback.html";
    return Optional.of(
        ParsedEntry.of(
            entry,
            new StudentIdentity(shortName.group(2), shortName.group(1), feedbackPath, null)));
  }
}
