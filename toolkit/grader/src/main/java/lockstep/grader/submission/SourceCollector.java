package lockstep.grader.submission;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import lockstep.course.CourseLayout;
import lockstep.course.selection.NeedsReviewException;
import lockstep.course.selection.SubmittedJavaFile;
import lockstep.grader.csv.DecodedText;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/** Collects one submission's Java sources from directories and archives, enforcing size limits. */
final class SourceCollector {
  static final int MAX_DEPTH = 60;

  private static final int MAX_ENTRIES = 100_000;
  private static final int MAX_ARCHIVE_NESTING = 4;
  private static final int MAX_ARCHIVE_MEGABYTES = 500;
  private static final int MAX_SOURCE_MEGABYTES = 1;
  private static final int MAX_ALL_SOURCES_MEGABYTES = 20;
  private static final int MAX_TEXT_PREFIX_BYTES = 16_384;
  private static final String SOURCE_REGEX = "(?s).*\\.java(\\.txt)?";

  private final List<SubmittedJavaFile> sources = new ArrayList<>();
  private final List<OtherFile> otherFiles = new ArrayList<>();
  private long entryCount;
  private long archiveBytes;
  private long sourceBytes;

  List<SubmittedJavaFile> getSources() {
    return sources;
  }

  /** Returns the files that are neither sources nor archives. */
  List<OtherFile> getOtherFiles() {
    return otherFiles;
  }

  void collectFrom(FileNode node) throws NeedsReviewException {
    visitNode(node, node.getName(), 0, 0);
  }

  private void visitNode(FileNode node, String path, int depth, int nesting)
      throws NeedsReviewException {
    String name = node.getName().toLowerCase(Locale.ROOT);
    requireOrReview(
        !name.equals(ArchiveNode.PARENT_DIRECTORY),
        "A path points outside the submission directory: " + path);
    requireOrReview(
        depth <= MAX_DEPTH,
        "The submission has directories more than " + MAX_DEPTH + " levels deep.");
    try {
      if (node.getKind() == FileNode.NodeKind.LINK) {
        requireOrReview(
            name.contains(".")
                && !name.matches(SOURCE_REGEX)
                && !ArchiveFormat.hasArchiveName(name),
            path + " is a link, and links are not followed.");
      } else if (node.getKind() == FileNode.NodeKind.DIRECTORY) {
        // Archive entries are counted when the archive is opened.
        countEntries(node instanceof DiskNode ? node.listChildren().size() : 0);
        visitChildren(node, path, depth, nesting);
      } else {
        visitFile(node, path, nesting);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new NeedsReviewException(path + " cannot be read: " + e.getMessage());
    }
  }

  private void visitFile(FileNode file, String path, int nesting)
      throws IOException, NeedsReviewException {
    ArchiveFormat format = ArchiveFormat.of(file);
    requireOrReview(
        format != ArchiveFormat.UNSUPPORTED,
        path + " cannot be read: only zip and tar.gz archives are supported.");
    if (format != ArchiveFormat.NONE) {
      visitArchive(file, format, path, nesting + 1);
      return;
    }
    try (InputStream in = file.openStream()) {
      if (file.getName().toLowerCase(Locale.ROOT).matches(SOURCE_REGEX)) {
        byte[] bytes = readSource(in, path);
        sources.add(SubmittedJavaFile.of(path, bytes, DecodedText.of(bytes).charset()));
      } else {
        otherFiles.add(OtherFile.of(path, in.readNBytes(MAX_TEXT_PREFIX_BYTES)));
      }
    }
  }

  private void visitChildren(FileNode directory, String path, int depth, int nesting)
      throws IOException, NeedsReviewException {
    List<FileNode> children = directory.listUnignoredChildren();
    boolean isCourseRoot =
        children.stream().map(FileNode::getName).anyMatch(CourseLayout::isModuleName);
    boolean isProjectRoot =
        isCourseRoot
            || children.stream().anyMatch(child -> child.getName().matches("pom\\.xml|src"));
    for (FileNode child : children) {
      boolean isExcluded =
          (isProjectRoot && child.getName().matches("target|node_modules"))
              || (isCourseRoot
                  && child.getName().matches(CourseLayout.SOLUTIONS_DIRECTORY + "|toolkit"));
      if (!isExcluded) {
        visitNode(child, path + "/" + child.getName(), depth + 1, nesting);
      }
    }
  }

  private void visitArchive(FileNode archive, ArchiveFormat format, String path, int nesting)
      throws IOException, NeedsReviewException {
    requireOrReview(
        nesting <= MAX_ARCHIVE_NESTING,
        "The submission has archives nested more than " + MAX_ARCHIVE_NESTING + " levels deep.");
    Path temporaryFile = Files.createTempFile("lockstep", ".archive");
    try {
      try (InputStream raw = archive.openStream();
          InputStream in = format == ArchiveFormat.COMPRESSED_TAR ? new GZIPInputStream(raw) : raw;
          OutputStream out = Files.newOutputStream(temporaryFile)) {
        countArchiveBytes(
            IOUtils.copyLarge(
                in, out, 0, megabytesToBytes(MAX_ARCHIVE_MEGABYTES) + 1 - archiveBytes));
      }
      if (format != ArchiveFormat.ZIP) {
        visitTar(temporaryFile, path, nesting);
        return;
      }
      // The JDK's ZipFile counts entries without allocating an object for each.
      try (var index = new java.util.zip.ZipFile(temporaryFile.toFile(), ISO_8859_1)) {
        countEntries(index.size());
      }
      try (ZipFile zip = ZipFile.builder().setPath(temporaryFile).get()) {
        visitChildren(ArchiveNode.of(archive.getName(), zip), path, 0, nesting);
      }
    } finally {
      Files.delete(temporaryFile);
    }
  }

  private void visitTar(Path file, String path, int nesting)
      throws IOException, NeedsReviewException {
    // TarFile loads all entries, so they are counted first.
    try (var index =
        new TarArchiveInputStream(new BufferedInputStream(Files.newInputStream(file)), "UTF-8")) {
      while (index.getNextEntry() != null) {
        countEntries(1);
      }
    }
    try (TarFile tar = new TarFile(file, "UTF-8")) {
      ArchiveNode root = ArchiveNode.createDirectory(path);
      for (TarArchiveEntry entry : tar.getEntries()) {
        root.addEntry(
            entry.getName(),
            entry.isSymbolicLink() || entry.isLink(),
            () -> tar.getInputStream(entry));
      }
      visitChildren(root, path, 0, nesting);
    }
  }

  private byte[] readSource(InputStream in, String path) throws IOException, NeedsReviewException {
    byte[] bytes = in.readNBytes((int) megabytesToBytes(MAX_SOURCE_MEGABYTES) + 1);
    sourceBytes += bytes.length;
    requireOrReview(
        bytes.length <= megabytesToBytes(MAX_SOURCE_MEGABYTES),
        path + " is larger than " + MAX_SOURCE_MEGABYTES + " MB.");
    requireOrReview(
        sourceBytes <= megabytesToBytes(MAX_ALL_SOURCES_MEGABYTES),
        "The submission has more than " + MAX_ALL_SOURCES_MEGABYTES + " MB of Java sources.");
    return bytes;
  }

  private void countEntries(int additionalEntries) throws NeedsReviewException {
    entryCount += additionalEntries;
    requireOrReview(
        entryCount <= MAX_ENTRIES,
        "The submission has more than " + MAX_ENTRIES + " files and directories.");
  }

  private void countArchiveBytes(long additionalBytes) throws NeedsReviewException {
    archiveBytes += additionalBytes;
    requireOrReview(
        archiveBytes <= megabytesToBytes(MAX_ARCHIVE_MEGABYTES),
        "The submission's archives contain more than " + MAX_ARCHIVE_MEGABYTES + " MB.");
  }

  private static long megabytesToBytes(int megabytes) {
    return (long) megabytes << 20;
  }

  private static void requireOrReview(boolean condition, String reviewReason)
      throws NeedsReviewException {
    if (!condition) {
      throw new NeedsReviewException(reviewReason);
    }
  }
}
