package lockstep.grader.submission;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lockstep.grader.model.SubmissionTiming;
import org.jspecify.annotations.Nullable;

/** Parses names such as {@code okaforada_LATE_48213_9917345_Stack.java}. */
final class CanvasNameParser {
  private static final Pattern IDS = Pattern.compile("_(?=([1-9]\\d*)_([1-9]\\d{2,})_.)");
  private static final Pattern ANONYMOUS_NAME =
      Pattern.compile("(?s)((LATE_)?anon_([^_]+)_(?:\\d+_|(?=(?:text|link)\\.html$))).+");
  private static final Pattern TEXT_ENTRY_NAME =
      Pattern.compile("(.+?)(_LATE|_late)?_([1-9]\\d*)_(?:text|link)\\.html");
  private static final Pattern LATE_SUFFIX = Pattern.compile("_(LATE|late)$");

  /** One possible parse of a file name. Digits and underscores in names make it ambiguous. */
  private record CanvasCandidate(
      String id, String name, boolean late, String prefix, int attachmentLength) {}

  private CanvasNameParser() {}

  /** Returns the entries that have the name of an anonymous submission. */
  static List<ParsedEntry> parseAnonymousEntries(List<FileNode> entries) {
    List<ParsedEntry> parsedEntries = new ArrayList<>();
    for (FileNode entry : entries) {
      Matcher name = ANONYMOUS_NAME.matcher(entry.getName());
      if (name.matches()) {
        String feedbackPath =
            name.group(1).endsWith("anon_" + name.group(3) + "_")
                ? null
                : getFeedbackPath(entry, name.group(1));
        parsedEntries.add(
            createEntry(entry, name.group(3), "anonymous", feedbackPath, name.group(2) != null));
      }
    }
    return parsedEntries;
  }

  /** Returns the entries that have a Canvas name. */
  static List<ParsedEntry> parseEntries(List<FileNode> entries, KnownStudents students) {
    // Attachment ids are sequential, so those in one download have similar lengths.
    Set<Integer> attachmentLengths =
        entries.stream()
            .map(entry -> findCandidates(entry.getName()))
            .filter(candidates -> candidates.size() == 1)
            .map(candidates -> candidates.getFirst().attachmentLength())
            .collect(toSet());
    List<Predicate<CanvasCandidate>> criteria =
        List.of(
            candidate -> students.hasStudent(candidate.id(), candidate.name()),
            // Such a name contains the real ids, and its own numbers are the uploaded file's.
            candidate -> !candidate.name().matches("(?s).*_\\d{5,}(_.*)?"),
            candidate -> students.hasStudent(candidate.id(), null),
            candidate -> attachmentLengths.contains(candidate.attachmentLength()));
    List<ParsedEntry> parsedEntries =
        entries.stream().flatMap(entry -> parseEntry(entry, criteria).stream()).toList();
    return hasSharedPrefix(parsedEntries, students) ? List.of() : parsedEntries;
  }

  /** In {@code cs310_1_48213_a.zip} and {@code cs310_1_48377_b.zip}, the prefix is no student. */
  private static boolean hasSharedPrefix(List<ParsedEntry> entries, KnownStudents students) {
    List<StudentIdentity> identities = entries.stream().map(ParsedEntry::identity).toList();
    long projectCount =
        entries.stream().map(ParsedEntry::node).filter(DownloadEntries::isContainer).count();
    return projectCount > 1
        && identities.stream().map(StudentIdentity::name).distinct().count() == 1
        && identities.stream()
            .noneMatch(identity -> students.hasStudent(identity.id(), identity.name()));
  }

  private static Optional<ParsedEntry> parseEntry(
      FileNode entry, List<Predicate<CanvasCandidate>> criteria) {
    List<CanvasCandidate> candidates = findCandidates(entry.getName());
    if (candidates.isEmpty()) {
      Matcher name = TEXT_ENTRY_NAME.matcher(entry.getName());
      return name.matches()
          ? Optional.of(
              createEntry(entry, name.group(3), name.group(1), null, name.group(2) != null))
          : Optional.empty();
    }
    for (Predicate<CanvasCandidate> criterion : criteria) {
      List<CanvasCandidate> remaining = candidates.stream().filter(criterion).toList();
      candidates = remaining.isEmpty() ? candidates : remaining;
    }
    if (candidates.size() > 1) {
      return Optional.of(
          ParsedEntry.ofUnidentified(
              entry, "More than one number in the file name could be the student id."));
    }
    CanvasCandidate candidate = candidates.getFirst();
    return Optional.of(
        createEntry(
            entry,
            candidate.id(),
            candidate.name(),
            getFeedbackPath(entry, candidate.prefix()),
            candidate.late()));
  }

  private static List<CanvasCandidate> findCandidates(String fileName) {
    List<CanvasCandidate> candidates = new ArrayList<>();
    for (Matcher ids = IDS.matcher(fileName); ids.find(); ) {
      Matcher lateSuffix = LATE_SUFFIX.matcher(fileName.substring(0, ids.start()));
      boolean late = lateSuffix.find();
      candidates.add(
          new CanvasCandidate(
              ids.group(1),
              lateSuffix.replaceFirst(""),
              late,
              fileName.substring(0, ids.end(2) + 1),
              ids.group(2).length()));
    }
    return candidates;
  }

  /** Canvas renames an uploaded file after the attachment, so the extensions must be equal. */
  private static @Nullable String getFeedbackPath(FileNode entry, String prefix) {
    return entry.getKind() == FileNode.NodeKind.FILE
        ? FeedbackAttachment.findExtension(entry.getName().substring(prefix.length()))
            .map(extension -> prefix + "feedback" + extension)
            .orElse(null)
        : null;
  }

  private static ParsedEntry createEntry(
      FileNode entry, String id, String name, @Nullable String feedbackPath, boolean late) {
    return new ParsedEntry(
        entry,
        new StudentIdentity(id, name, feedbackPath, null),
        new SubmissionTiming(null, late, null),
        "");
  }
}
