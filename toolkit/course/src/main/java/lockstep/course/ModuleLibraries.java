package lockstep.course;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.io.FileTrees;
import lockstep.io.LockstepException;
import lockstep.io.Sha256;
import lockstep.io.TextFiles;

/**
 * The libraries that a module's {@code pom.xml} declares in addition to the toolkit. Maven copies
 * their jars on first use into a directory that is named by a hash of the POMs and never changes.
 */
public final class ModuleLibraries {
  // The POM is read as text, because loading an XML parser would slow down every command.
  private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?-->");
  private static final Pattern TOOLKIT_DEPENDENCY =
      Pattern.compile(
          "<dependency>(?:\\s*<\\w+>[^<]*</\\w+>)*?\\s*<groupId>\\s*lockstep\\s*</groupId>"
              + "(?s:.*?)</dependency>");
  // Without a version of its own, such a dependency is the jar that the toolkit already has.
  private static final Pattern BUNDLED_DEPENDENCY =
      Pattern.compile(
          "<dependency>\\s*(?:<(?:groupId|scope)>[^<]*</\\w+>\\s*)*<artifactId>\\s*"
              + "(?:commons-dbutils|h2|jetty-ee10-servlet|jsoup|jspecify|mockito-core|assertj-core"
              + "|junit-jupiter(?:-api)?)"
              + "\\s*</artifactId>\\s*(?:<(?:groupId|scope)>[^<]*</\\w+>\\s*)*</dependency>");
  private static final Pattern UNRELATED_SECTION =
      Pattern.compile("(?s)<(build|profiles|dependencyManagement)>.*?</\\1>");
  private static final Pattern MODULE_ELEMENT = Pattern.compile("\\s*<module>[^<]*</module>");

  private final CourseModule module;
  private final Path courseRoot;
  private final String pom;

  private ModuleLibraries(CourseModule module, String pom) {
    this.module = module;
    this.pom = pom;
    courseRoot = Objects.requireNonNull(module.directory().toAbsolutePath().getParent());
  }

  /** Reads the module's POM. A module without one has no libraries. */
  public static ModuleLibraries of(CourseModule module) {
    Path file = module.directory().resolve(CourseLayout.POM_FILE);
    String pom = Files.exists(file) ? COMMENT.matcher(TextFiles.read(file)).replaceAll("") : "";
    String withoutToolkit = TOOLKIT_DEPENDENCY.matcher(pom).replaceAll("");
    return new ModuleLibraries(module, BUNDLED_DEPENDENCY.matcher(withoutToolkit).replaceAll(""));
  }

  /** Returns the directory that contains the downloaded libraries of all modules. */
  public static Path getStoreDirectory(Path courseRoot) {
    return courseRoot.resolve(CourseLayout.STATE_DIRECTORY).resolve("libraries");
  }

  public boolean isEmpty() {
    return !UNRELATED_SECTION.matcher(pom).replaceAll("").contains("<dependency>");
  }

  /** Returns a hash that changes with the libraries' versions. It is empty if there are none. */
  public String computeVersion() {
    if (isEmpty()) {
      return "";
    }
    // The parent manages versions too. Its list of modules changes with each handout.
    String parentPom = TextFiles.read(courseRoot.resolve(CourseLayout.POM_FILE));
    return Sha256.hash(pom + MODULE_ELEMENT.matcher(parentPom).replaceAll("")).substring(0, 12);
  }

  /** Returns whether {@link #resolveJars} would run Maven. */
  public boolean needsDownload() {
    return !isEmpty() && !Files.isDirectory(getJarDirectory());
  }

  /**
   * Returns the jars of the libraries and their dependencies, after downloading them if necessary.
   *
   * @throws LockstepException if Maven cannot download them
   */
  public List<Path> resolveJars() throws InterruptedException {
    if (isEmpty()) {
      return List.of();
    }
    Path directory = getJarDirectory();
    try {
      synchronized (ModuleLibraries.class) {
        if (!Files.isDirectory(directory)) {
          downloadJars(directory);
        }
      }
      return FileTrees.listFiles(directory);
    } catch (IOException e) {
      throw new LockstepException(
          "Cannot store the libraries of %s in %s: %s".formatted(module.name(), directory, e), e);
    }
  }

  private Path getJarDirectory() {
    return getStoreDirectory(courseRoot).resolve(module.name()).resolve(computeVersion());
  }

  private void downloadJars(Path directory) throws IOException, InterruptedException {
    Path stateDirectory = Files.createDirectories(courseRoot.resolve(CourseLayout.STATE_DIRECTORY));
    String name = "download-" + ProcessHandle.current().pid();
    // Like the module's POM, the copy is one level below its parent. It omits the toolkit, which
    // is in no repository.
    Path pomCopy = stateDirectory.resolve(name + ".xml");
    Path temporaryDirectory = stateDirectory.resolve(name);
    try {
      Files.writeString(pomCopy, pom, UTF_8);
      FileTrees.deleteRecursively(temporaryDirectory);
      Path jars = Files.createDirectories(temporaryDirectory.resolve("jars"));
      MavenDownload.copyDependencies(module, pomCopy, jars);
      Path moduleStore = Files.createDirectories(directory.getParent());
      Files.move(jars, directory, ATOMIC_MOVE);
      // Earlier versions are moved before they are deleted, so none can remain incomplete. Windows
      // does not move one that is in use, which ends this loop.
      try (Stream<Path> versions = Files.list(moduleStore)) {
        for (Path earlier : versions.filter(version -> !version.equals(directory)).toList()) {
          Files.move(earlier, temporaryDirectory.resolve(earlier.getFileName()), ATOMIC_MOVE);
        }
      }
    } catch (IOException e) {
      // Another process may have completed the same download.
      if (!Files.isDirectory(directory)) {
        throw e;
      }
    } finally {
      Files.deleteIfExists(pomCopy);
      FileTrees.deleteRecursively(temporaryDirectory);
    }
  }
}
