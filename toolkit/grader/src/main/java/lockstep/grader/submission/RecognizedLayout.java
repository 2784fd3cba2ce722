package lockstep.grader.submission;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The naming scheme of a download, which is decided once for all of its entries.
 *
 * @param entries the entries that belong to submissions
 * @param skippedNames the names of all other entries, such as spreadsheets
 */
record RecognizedLayout(DownloadKind kind, List<ParsedEntry> entries, List<String> skippedNames) {

  static RecognizedLayout of(FileNode root, Set<String> moduleNames, KnownStudents students)
      throws IOException {
    DownloadEntries entries = new DownloadEntries(root.listUnignoredChildren(), moduleNames);
    Optional<RecognizedLayout> platformLayout = findPlatformLayout(entries, students);
    if (platformLayout.isPresent()) {
      return platformLayout.get();
    }
    if (entries.isSingleProject()) {
      ParsedEntry project = ParsedEntry.of(root, StudentIdentity.ofDirectory(root.getName()));
      return new RecognizedLayout(DownloadKind.SINGLE_PROJECT, List.of(project), List.of());
    }
    // Unzipping or re-zipping a download adds a top-level directory.
    if (entries.nodes().size() == 1
        && entries.nodes().getFirst().getKind() == FileNode.NodeKind.DIRECTORY) {
      FileNode directory = entries.nodes().getFirst();
      DownloadEntries innerEntries =
          new DownloadEntries(directory.listUnignoredChildren(), moduleNames);
      platformLayout = findPlatformLayout(innerEntries, students);
      if (platformLayout.isPresent()) {
        return platformLayout.get();
      }
      boolean isClassDirectory =
          root instanceof ArchiveNode
              ? !students.hasStudent(directory.getName(), null)
              : innerEntries.nodes().stream().anyMatch(entry -> isKnownStudent(entry, students));
      if (isClassDirectory && innerEntries.nodes().size() > 1 && !innerEntries.isSingleProject()) {
        entries = innerEntries;
      }
    }
    return addRemainingEntries(DownloadKind.ENTRY_PER_STUDENT, List.of(), entries);
  }

  /**
   * Selects the platform that parses the most names, if those are the majority or the gradebook
   * confirms one.
   */
  private static Optional<RecognizedLayout> findPlatformLayout(
      DownloadEntries entries, KnownStudents students) throws IOException {
    List<FileNode> nodes = entries.nodes();
    // The order of DownloadKind breaks ties: the most specific naming scheme comes first.
    Map<DownloadKind, List<ParsedEntry>> parsedByKind = new EnumMap<>(DownloadKind.class);
    parsedByKind.put(DownloadKind.MOODLE, MoodleNameParser.parseEntries(nodes));
    parsedByKind.put(DownloadKind.BRIGHTSPACE, BrightspaceNameParser.parseEntries(nodes));
    parsedByKind.put(DownloadKind.BLACKBOARD, BlackboardNameParser.parseEntries(nodes, students));
    parsedByKind.put(DownloadKind.CANVAS_ANONYMOUS, CanvasNameParser.parseAnonymousEntries(nodes));
    parsedByKind.put(DownloadKind.CANVAS, CanvasNameParser.parseEntries(nodes, students));
    Map.Entry<DownloadKind, List<ParsedEntry>> best =
        Collections.max(
            parsedByKind.entrySet(), Comparator.comparingInt(entry -> entry.getValue().size()));
    RecognizedLayout layout = addRemainingEntries(best.getKey(), best.getValue(), entries);
    long unexplainedCount =
        layout.entries().stream()
            .skip(best.getValue().size())
            .filter(entry -> !isKnownStudent(entry.node(), students))
            .count();
    boolean isConfirmed =
        best.getValue().stream()
            .map(ParsedEntry::identity)
            .anyMatch(
                identity ->
                    identity.name() != null && students.hasStudent(identity.id(), identity.name()));
    return isConfirmed || best.getValue().size() > unexplainedCount
        ? Optional.of(layout)
        : Optional.empty();
  }

  private static boolean isKnownStudent(FileNode entry, KnownStudents students) {
    return students.hasStudent(ArchiveFormat.stripExtension(entry.getName()), null);
  }

  private static RecognizedLayout addRemainingEntries(
      DownloadKind kind, List<ParsedEntry> parsedEntries, DownloadEntries entries)
      throws IOException {
    Set<FileNode> parsedNodes = parsedEntries.stream().map(ParsedEntry::node).collect(toSet());
    List<ParsedEntry> allEntries = new ArrayList<>(parsedEntries);
    List<String> skippedNames = new ArrayList<>();
    for (FileNode node : entries.nodes()) {
      if (parsedNodes.contains(node)) {
        continue;
      }
      if (DownloadEntries.isDocument(node)
          || (entries.isProjectDirectory(node) && !DownloadEntries.containsSources(node, 0))) {
        skippedNames.add(node.getName());
      } else if (kind == DownloadKind.ENTRY_PER_STUDENT) {
        allEntries.add(
            ParsedEntry.of(
                node, StudentIdentity.ofDirectory(ArchiveFormat.stripExtension(node.getName()))));
      } else {
        allEntries.add(ParsedEntry.ofUnidentified(node, "The file name contains no student id."));
      }
    }
    return new RecognizedLayout(kind, allEntries, skippedNames);
  }
}
