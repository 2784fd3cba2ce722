package lockstep.grader.submission;

import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.List;
import lockstep.io.IgnoredFiles;

/**
 * A file or directory, on disk or in an archive. Entry names are never used as extraction paths.
 */
interface FileNode {
  enum NodeKind {
    FILE,
    DIRECTORY,
    LINK
  }

  String getName();

  NodeKind getKind();

  /** Returns the children, sorted by name. */
  List<FileNode> listChildren() throws IOException;

  InputStream openStream() throws IOException;

  /** Returns the children without the metadata files of file managers, editors and Git. */
  default List<FileNode> listUnignoredChildren() throws IOException {
    return listChildren().stream()
        .filter(child -> !IgnoredFiles.isMetadata(child.getName()))
        .toList();
  }

  /** Converts {@code name} to NFC, because macOS stores file names in decomposed form. */
  static String normalizeName(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }
}
