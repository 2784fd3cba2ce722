package lockstep.integration;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Provides writable copies of the files that release 1.0 stored. */
final class Release1Fixtures {
  static final Path DIRECTORY = Path.of("src/test/fixtures/release-1.0").toAbsolutePath();
  static final String MODULE_03 = "module-03-optimistic-lock";
  static final String PERSON_RDG = MODULE_03 + "/src/main/java/course/optimistic/PersonRDG.java";
  static final String ADDRESS_RDG = MODULE_03 + "/src/main/java/course/optimistic/AddressRDG.java";
  static final String RETRY = MODULE_03 + "/src/main/java/course/optimistic/Retry.java";
  static final String HELPER_CLASS = MODULE_03 + "/src/main/java/course/optimistic/AdaLog.java";

  private Release1Fixtures() {}

  /** Creates a student's 1.0 copy of module 03, with edits, progress, hints and backups. */
  static Path createStudentCopy(Path root) throws IOException {
    extractZip("student-files.zip", root);
    copyDirectory(DIRECTORY.resolve("lockstep-directory"), root.resolve(".lockstep"));
    Files.copy(DIRECTORY.resolve("handout.json"), root.resolve("handout.json"));
    return root;
  }

  static Path extractZip(String fixtureName, Path target) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(DIRECTORY.resolve(fixtureName))) {
      return copyDirectory(zip.getPath("/"), target);
    }
  }

  static Path copyDirectory(Path source, Path target) throws IOException {
    try (Stream<Path> files = Files.walk(source).filter(Files::isRegularFile)) {
      for (Path file : files.toList()) {
        Path copy = target.resolve(source.relativize(file).toString());
        Files.createDirectories(copy.getParent());
        Files.write(copy, Files.readAllBytes(file));
      }
    }
    return target;
  }
}
