package lockstep.authoring.handout;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lockstep.course.backup.FileReplacer;
import lockstep.course.handout.HandoutManifest;
import lockstep.io.FileTrees;
import lockstep.io.IgnoredFiles;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;
import lockstep.io.ZipWriter;

/** Writes a handout to an output directory and to a zip file with the same name. */
public final class HandoutWriter {
  private static final String LAUNCHER = "lockstep";

  private final Path outputDirectory;

  public HandoutWriter(Path outputDirectory) {
    this.outputDirectory = outputDirectory.toAbsolutePath().normalize();
  }

  public Path getZipFile() {
    return Path.of(outputDirectory + ".zip");
  }

  /**
   * Writes the directory and the zip file.
   *
   * @throws LockstepException if the output directory contains anything other than an unmodified
   *     handout, or if the zip file exists and is not a handout
   */
  public void write(HandoutContents handout) throws IOException {
    List<String> previousPaths =
        Files.exists(outputDirectory) ? listPreviousHandoutFiles(handout) : List.of();
    ZipWriter.requireReplaceable(getZipFile(), HandoutManifest.FILE_NAME);
    for (String path : previousPaths) {
      if (!handout.getFiles().containsKey(path)) {
        FileTrees.deleteWithEmptyParents(outputDirectory.resolve(path));
      }
    }
    for (Map.Entry<String, byte[]> file : handout.getFiles().entrySet()) {
      if (!file.getKey().equals(HandoutManifest.FILE_NAME)) {
        FileReplacer.replaceFile(outputDirectory.resolve(file.getKey()), file.getValue());
      }
    }
    // Until the manifest is replaced, a rerun can identify every file as an old or a new one.
    FileReplacer.replaceFile(
        outputDirectory.resolve(HandoutManifest.FILE_NAME),
        Objects.requireNonNull(handout.getFiles().get(HandoutManifest.FILE_NAME)));
    outputDirectory.resolve(LAUNCHER).toFile().setExecutable(true, false);
    ZipWriter.write(getZipFile(), zip -> addZipEntries(handout, zip));
  }

  private void addZipEntries(HandoutContents handout, ZipWriter zip) throws IOException {
    for (Map.Entry<String, byte[]> file : handout.getFiles().entrySet()) {
      String entryName = outputDirectory.getFileName() + "/" + file.getKey();
      if (file.getKey().equals(LAUNCHER)) {
        zip.addExecutable(entryName, file.getValue());
      } else {
        zip.addFile(entryName, file.getValue());
      }
    }
  }

  private List<String> listPreviousHandoutFiles(HandoutContents handout) throws IOException {
    if (!Files.isDirectory(outputDirectory)) {
      throw new LockstepException(outputDirectory + " is a file, but --out must be a directory.");
    }
    Optional<HandoutManifest> manifest = HandoutManifest.readFrom(outputDirectory);
    Map<String, String> digests =
        manifest.map(HandoutManifest::getAllDigests).orElseGet(TreeMap::new);
    Path realDirectory = outputDirectory.toRealPath();
    List<String> paths = new ArrayList<>();
    try (Stream<Path> files = Files.walk(realDirectory).filter(file -> !Files.isDirectory(file))) {
      for (Path file : (Iterable<Path>) files::iterator) {
        String path = TextFiles.toRelativePath(realDirectory, file);
        boolean isGenerated =
            IgnoredFiles.isBuildOutput(path)
                && (manifest.isPresent() || path.startsWith(".git/") || path.equals(".DS_Store"));
        if (isGenerated || path.equals(HandoutManifest.FILE_NAME)) {
          continue;
        }
        if (!HandoutManifest.computeDigest(realDirectory, path).equals(digests.get(path))
            && !FileReplacer.isTemporaryFile(file)
            && !Arrays.equals(Files.readAllBytes(file), handout.getFiles().get(path))) {
          throw new LockstepException(
              "%s contains other content, such as %s. Choose a new directory for --out."
                  .formatted(outputDirectory, path));
        }
        paths.add(path);
      }
    }
    return paths;
  }
}
