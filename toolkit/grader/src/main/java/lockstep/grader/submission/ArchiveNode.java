package lockstep.grader.submission;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ChecksumInputStream;

/** A node in the directory tree that is built from the entry list of an archive. */
final class ArchiveNode implements FileNode {
  /** The directory name that represents an absolute path or a {@code ..} segment. */
  static final String PARENT_DIRECTORY = "..";

  private final String name;
  private final NodeKind kind;
  private final IOSupplier<InputStream> content;
  private final List<FileNode> children = new ArrayList<>();
  private final Map<String, ArchiveNode> subdirectories = new HashMap<>();

  private ArchiveNode(String name, NodeKind kind, IOSupplier<InputStream> content) {
    this.name = name;
    this.kind = kind;
    this.content = content;
  }

  static ArchiveNode createDirectory(String name) {
    return new ArchiveNode(name, NodeKind.DIRECTORY, InputStream::nullInputStream);
  }

  static ArchiveNode of(String name, ZipFile zip) {
    ArchiveNode root = createDirectory(name);
    for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
      root.addEntry(entry.getName(), entry.isUnixSymlink(), () -> openWithChecksum(zip, entry));
    }
    return root;
  }

  /** Adds a file, or a directory if {@code path} ends in a separator. */
  void addEntry(String path, boolean isLink, IOSupplier<InputStream> bytes) {
    String relativePath = path.replaceFirst("^([A-Za-z]:)?[/\\\\](?=.)", PARENT_DIRECTORY + "/");
    String[] segments =
        FileNode.normalizeName(relativePath).split("[/\\\\]", SourceCollector.MAX_DEPTH + 2);
    ArchiveNode parent = this;
    for (int i = 0; i < segments.length - 1; i++) {
      parent = segments[i].matches("\\.?") ? parent : parent.getOrCreateSubdirectory(segments[i]);
    }
    if (!segments[segments.length - 1].isEmpty()) {
      parent.children.add(
          new ArchiveNode(
              segments[segments.length - 1], isLink ? NodeKind.LINK : NodeKind.FILE, bytes));
    }
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public NodeKind getKind() {
    return kind;
  }

  @Override
  public List<FileNode> listChildren() {
    return children.stream().sorted(Comparator.comparing(FileNode::getName)).toList();
  }

  @Override
  public InputStream openStream() throws IOException {
    return content.get();
  }

  private ArchiveNode getOrCreateSubdirectory(String directoryName) {
    return subdirectories.computeIfAbsent(
        directoryName,
        key -> {
          ArchiveNode directory = createDirectory(directoryName);
          children.add(directory);
          return directory;
        });
  }

  /** Commons Compress does not verify CRCs, so a corrupt source would otherwise be graded. */
  private static InputStream openWithChecksum(ZipFile zip, ZipArchiveEntry entry)
      throws IOException {
    return ChecksumInputStream.builder()
        .setInputStream(zip.getInputStream(entry))
        .setChecksum(new CRC32())
        .setExpectedChecksumValue(entry.getCrc())
        .setCountThreshold(-1)
        .get();
  }
}
