package lockstep.grader.submission;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file or directory on disk.
 *
 * @param excludedPath the output directory, which may be inside the input directory
 */
record DiskNode(Path path, Path excludedPath) implements FileNode {
  @Override
  public String getName() {
    return FileNode.normalizeName(String.valueOf(path.getFileName()));
  }

  @Override
  public NodeKind getKind() {
    if (Files.isSymbolicLink(path)) {
      return NodeKind.LINK;
    }
    return Files.isDirectory(path) ? NodeKind.DIRECTORY : NodeKind.FILE;
  }

  @Override
  public List<FileNode> listChildren() throws IOException {
    try (Stream<Path> entries = Files.list(path)) {
      return entries
          .filter(entry -> !entry.equals(excludedPath))
          .sorted()
          .<FileNode>map(entry -> new DiskNode(entry, excludedPath))
          .toList();
    }
  }

  @Override
  public InputStream openStream() throws IOException {
    if (!Files.isRegularFile(path)) {
      throw new IOException("it is not a regular file");
    }
    return Files.newInputStream(path);
  }
}
