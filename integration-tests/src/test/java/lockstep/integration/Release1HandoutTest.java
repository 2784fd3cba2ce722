package lockstep.integration;

import static lockstep.integration.CommandLineRunner.INSTRUCTOR;
import static lockstep.integration.Release1Fixtures.ADDRESS_RDG;
import static lockstep.integration.Release1Fixtures.HELPER_CLASS;
import static lockstep.integration.Release1Fixtures.MODULE_03;
import static lockstep.integration.Release1Fixtures.PERSON_RDG;
import static lockstep.integration.Release1Fixtures.RETRY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.backup.ContentDigest;
import lockstep.course.handout.HandoutManifest;
import lockstep.course.handout.SubmissionPack;
import lockstep.io.TextFiles;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads, updates and packs a handout written by release 1.0. */
class Release1HandoutTest {
  private static final long CREATED_AT = 1799407358014L;

  @TempDir private Path directory;
  private Path root;

  @BeforeEach
  void createStudentCopy() throws IOException {
    root = Release1Fixtures.createStudentCopy(directory.resolve("student"));
  }

  @Test
  void readsEveryValueOfTheManifest() throws IOException {
    HandoutManifest manifest = HandoutManifest.readFrom(root).orElseThrow();

    assertThat(manifest.parts()).containsOnlyKeys(MODULE_03, "shared");
    assertThat(manifest.parts().get(MODULE_03).createdAt()).isEqualTo(CREATED_AT);
    assertThat(manifest.getAllDigests())
        .hasSize(512)
        .containsEntry("pom.xml", HandoutManifest.computeDigest(root, "pom.xml"))
        .containsEntry(RETRY, HandoutManifest.computeDigest(root, RETRY));
    ObjectMapper mapper = new ObjectMapper();
    assertThat(mapper.readTree(manifest.toJson()))
        .isEqualTo(mapper.readTree(root.resolve("handout.json").toFile()));
  }

  @Test
  void updateInstallsTheCurrentHandoutAndKeepsStudentEdits() throws IOException {
    // An update skips older handouts, so the result would otherwise depend on the system clock.
    Path manifest = root.resolve("handout.json");
    Files.writeString(manifest, Files.readString(manifest).replace(": " + CREATED_AT, ": 1"));
    Map<String, String> digestsBefore = computeDigests(root);
    Path handout = directory.resolve("handout");
    INSTRUCTOR.assertSucceeds("handout", "03,04", "--out", handout);
    Map<String, String> expectedDigests = computeDigests(handout);
    for (String editedPath : List.of(PERSON_RDG, ADDRESS_RDG, HELPER_CLASS)) {
      expectedDigests.put(editedPath, digestsBefore.get(editedPath));
    }
    CommandLineRunner student = new CommandLineRunner(root);

    student.assertSucceeds("update", handout + ".zip");

    assertThat(computeDigests(root)).isEqualTo(expectedDigests);
    assertThat(root.resolve("toolkit/grader")).doesNotExist();
    assertThat(student.assertSucceeds("check", "3.2")).contains("3 of 3 points");
    student.assertSucceeds("undo");
    assertThat(computeDigests(root)).isEqualTo(digestsBefore);
  }

  @Test
  void packReplacesAStoredPackWithTheSameEntries() throws IOException {
    Path storedPack = Release1Fixtures.DIRECTORY.resolve("submission-pack.zip");
    Path pack = Files.copy(storedPack, directory.resolve("submission.zip"));
    Files.writeString(root.resolve(HELPER_CLASS), "// edited");
    Course course = Course.load(root);

    new SubmissionPack(course, course.selectExercises("3.1,3.2,3.8")).write(pack);

    try (FileSystem storedZip = FileSystems.newFileSystem(storedPack);
        FileSystem newZip = FileSystems.newFileSystem(pack)) {
      Map<String, String> expectedDigests = computeDigests(storedZip.getPath("/"));
      assertThat(expectedDigests)
          .containsOnlyKeys("lockstep-pack.json", PERSON_RDG, ADDRESS_RDG, RETRY, HELPER_CLASS);
      expectedDigests.put(HELPER_CLASS, ContentDigest.computeDigest(root.resolve(HELPER_CLASS)));
      assertThat(computeDigests(newZip.getPath("/"))).isEqualTo(expectedDigests);
    }
  }

  /** Returns the digest of every file outside {@code .lockstep}, keyed by relative path. */
  private static Map<String, String> computeDigests(Path root) throws IOException {
    Map<String, String> digests = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root).filter(Files::isRegularFile)) {
      for (Path file : files.filter(path -> !path.startsWith(root.resolve(".lockstep"))).toList()) {
        digests.put(TextFiles.toRelativePath(root, file), ContentDigest.computeDigest(file));
      }
    }
    return digests;
  }
}
