package lockstep.course.handout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import lockstep.course.CourseLayout;
import lockstep.course.backup.ChangeSet;
import lockstep.course.backup.ContentDigest;
import lockstep.io.FileTrees;
import lockstep.io.FormatVersion;
import lockstep.io.TextFiles;

/**
 * Computes the changes that install a handout into a student's copy. An edited exercise file is
 * never modified. Any other edited file is replaced only if the instructor also changed it.
 */
public final class HandoutUpdate {
  /** An empty file is not a student's work: a failed write leaves one. */
  private static final String EMPTY_DIGEST = ContentDigest.computeDigest(new byte[0]);

  private final Path root;
  private final HandoutArchive archive;
  private final ChangeSet changes = new ChangeSet();
  private final List<String> messages = new ArrayList<>();

  public HandoutUpdate(Path root, HandoutManifest installedManifest, HandoutArchive archive)
      throws IOException {
    this.root = root;
    this.archive = archive;
    SortedMap<String, HandoutManifest.Part> parts = new TreeMap<>(installedManifest.parts());
    for (var incoming : archive.manifest().parts().entrySet()) {
      String name = incoming.getKey();
      HandoutManifest.Part installed =
          parts.getOrDefault(name, new HandoutManifest.Part(0, new TreeMap<>(), null));
      if (installed.createdAt() <= incoming.getValue().createdAt()) {
        parts.put(name, mergePart(installed, incoming.getValue()));
      } else if (installed.withheld() != null) {
        parts.put(name, addWithheldFiles(installed, installed.withheld(), incoming.getValue()));
      } else if (!name.equals(HandoutManifest.SHARED_PART)) {
        messages.add("Kept " + name + ": you have a later version than this handout's.");
      }
      if (!installedManifest.parts().containsKey(name)) {
        messages.add("Added " + name + ".");
      }
    }
    HandoutManifest updatedManifest = new HandoutManifest(FormatVersion.CURRENT, parts);
    Path pom = root.resolve(CourseLayout.POM_FILE);
    String pomText =
        changes
            .findPendingContent(pom)
            .map(bytes -> new String(bytes, UTF_8))
            .orElseGet(() -> TextFiles.read(pom));
    changes.write(pom, PomEditor.withModules(pomText, updatedManifest.getModuleNames()));
    changes.write(root.resolve(HandoutManifest.FILE_NAME), updatedManifest.toJson());
  }

  public ChangeSet getChanges() {
    return changes;
  }

  /** Returns one message per added module and per kept or replaced student edit. */
  public List<String> getMessages() {
    return List.copyOf(messages);
  }

  private HandoutManifest.Part mergePart(
      HandoutManifest.Part installed, HandoutManifest.Part incoming) throws IOException {
    WithheldContent withheld = incoming.withheld();
    SortedMap<String, String> digests = new TreeMap<>();
    for (String path : incoming.digests().keySet()) {
      byte[] content = archive.getContentToInstall(path);
      if (withheld != null && isExerciseManifest(path)) {
        content =
            withheld.mergeManifests(
                content, ContentDigest.readNormalized(root.resolve(path)).orElse(content));
      }
      digests.put(path, mergeFile(path, content, installed));
    }
    for (var file : installed.digests().entrySet()) {
      if (withheld != null && withheld.containsFile(file.getKey())) {
        digests.put(file.getKey(), file.getValue());
      } else if (!digests.containsKey(file.getKey())) {
        removeObsoleteFile(file.getKey(), file.getValue());
      }
    }
    return new HandoutManifest.Part(incoming.createdAt(), digests, withheld);
  }

  /** Adds the exercises that an older handout has and the installed one withheld. */
  private HandoutManifest.Part addWithheldFiles(
      HandoutManifest.Part installed, WithheldContent withheld, HandoutManifest.Part older)
      throws IOException {
    SortedMap<String, String> digests = new TreeMap<>(installed.digests());
    for (String path : older.digests().keySet()) {
      byte[] content = archive.getContentToInstall(path);
      if (isExerciseManifest(path)) {
        byte[] installedContent = ContentDigest.readNormalized(root.resolve(path)).orElse(content);
        digests.put(
            path, mergeFile(path, withheld.mergeManifests(installedContent, content), installed));
      } else if (withheld.containsFile(path) && !digests.containsKey(path)) {
        digests.put(path, mergeFile(path, content, installed));
      }
    }
    return new HandoutManifest.Part(installed.createdAt(), digests, withheld);
  }

  private static boolean isExerciseManifest(String path) {
    return path.substring(path.indexOf('/') + 1).equals(CourseLayout.MANIFEST_FILE);
  }

  /** Plans the update of one file, and returns the digest of its incoming version. */
  private String mergeFile(String path, byte[] content, HandoutManifest.Part installed)
      throws IOException {
    String originalDigest = installed.digests().getOrDefault(path, ContentDigest.ABSENT);
    String incomingDigest = HandoutManifest.computeDigest(path, content);
    String currentDigest = HandoutManifest.computeDigest(root, path);
    Path file = FileTrees.resolveInside(root, path);
    if (List.of(ContentDigest.ABSENT, EMPTY_DIGEST, originalDigest, incomingDigest)
        .contains(currentDigest)) {
      changes.write(file, content);
    } else if (!incomingDigest.equals(originalDigest)) {
      if (archive.isExerciseFile(path)) {
        messages.add(
            "Kept your %s. Its starter has changed: compare it with %s."
                .formatted(path, HandoutArchive.getStarterPath(path)));
      } else {
        changes.write(file, content);
        messages.add("Replaced " + path + ", which you had edited. Your version is in the backup.");
      }
    }
    return incomingDigest;
  }

  private void removeObsoleteFile(String path, String originalDigest) throws IOException {
    if (List.of(ContentDigest.ABSENT, originalDigest)
        .contains(HandoutManifest.computeDigest(root, path))) {
      changes.delete(FileTrees.resolveInside(root, path));
    } else {
      messages.add("Kept your " + path + ", although it is no longer part of the course.");
    }
  }
}
