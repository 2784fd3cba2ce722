package lockstep.grader.submission;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import lockstep.io.LockstepException;

/** The top-level entries of a download, classified without the naming scheme of a platform. */
record DownloadEntries(List<FileNode> nodes, Set<String> moduleNames) {
  private static final String DOCUMENT_REGEX =
      "(?is).*\\.(csv|tsv|xlsx?|ods|md|txt|ya?ml|json|log|xml)|index\\.html";
  private static final Set<String> LAUNCHER_NAMES = Set.of("lockstep", "handout.json");
  private static final Set<String> BUILD_FILE_NAMES = Set.of("pom.xml", "lockstep-pack.json");

  static boolean isDocument(FileNode entry) {
    return entry.getKind() == FileNode.NodeKind.FILE && entry.getName().matches(DOCUMENT_REGEX);
  }

  static boolean isContainer(FileNode entry) {
    return entry.getKind() == FileNode.NodeKind.DIRECTORY
        || ArchiveFormat.hasArchiveName(entry.getName());
  }

  /** Returns whether {@code entry} is named like the source directory of a project. */
  boolean isProjectDirectory(FileNode entry) {
    return entry.getKind() == FileNode.NodeKind.DIRECTORY
        && (entry.getName().equals("src") || moduleNames.contains(entry.getName()));
  }

  /**
   * Returns whether the entries are the files of one student.
   *
   * @throws LockstepException if they are both a project's sources and other submissions
   */
  boolean isSingleProject() throws IOException {
    List<FileNode> projectDirectories = new ArrayList<>();
    List<FileNode> otherSubmissions = new ArrayList<>();
    for (FileNode entry : nodes) {
      if (isProjectDirectory(entry)) {
        if (containsSources(entry, 0)) {
          projectDirectories.add(entry);
        }
      } else if (entry.getKind() == FileNode.NodeKind.DIRECTORY
          ? !hasFile(BUILD_FILE_NAMES) && containsSources(entry, 0)
          : isContainer(entry)) {
        otherSubmissions.add(entry);
      }
    }
    if (projectDirectories.isEmpty()) {
      List<FileNode> nonDocuments = nodes.stream().filter(entry -> !isDocument(entry)).toList();
      return (hasFile(Set.of("lockstep-pack.json")) && otherSubmissions.isEmpty())
          || (!nonDocuments.isEmpty()
              && nonDocuments.stream().allMatch(entry -> entry.getName().endsWith(".java")));
    }
    if (!otherSubmissions.isEmpty() && !hasFile(LAUNCHER_NAMES)) {
      throw new LockstepException(
          ("The input has the source directory '%s' beside '%s', so it could be one student's project"
                  + " or a class. Put each student's files into a separate directory.")
              .formatted(
                  projectDirectories.getFirst().getName(), otherSubmissions.getFirst().getName()));
    }
    return true;
  }

  private boolean hasFile(Set<String> names) {
    return nodes.stream()
        .anyMatch(
            entry -> entry.getKind() == FileNode.NodeKind.FILE && names.contains(entry.getName()));
  }

  /** Returns whether {@code node} is or contains a Java file or an archive. */
  static boolean containsSources(FileNode node, int depth) throws IOException {
    if (node.getKind() != FileNode.NodeKind.DIRECTORY || depth > SourceCollector.MAX_DEPTH) {
      return node.getName().endsWith(".java") || isContainer(node);
    }
    for (FileNode child : node.listUnignoredChildren()) {
      if (containsSources(child, depth + 1)) {
        return true;
      }
    }
    return false;
  }
}
