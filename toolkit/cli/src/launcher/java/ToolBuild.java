import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Comparator.comparingLong;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Builds the toolkit into a new directory, which is immutable afterwards. The launchers run this
 * file in source-file mode, so it may use only the JDK.
 *
 * <p>The argument file {@code java.args} is written last, so it exists only in a complete build.
 */
final class ToolBuild {
  private static final Charset NATIVE_CHARSET =
      Charset.forName(System.getProperty("native.encoding"));
  // The java launcher decodes arguments with this charset: on Windows, the ANSI code page.
  private static final Charset ARGUMENT_CHARSET =
      Charset.forName(System.getProperty("sun.jnu.encoding"));
  private static final Pattern UNSUPPORTED_MAVEN_VERSION =
      Pattern.compile("Apache Maven (2|3\\.[0-8])\\.\\S+");
  private static final String COURSE_LIBRARY_PATTERN = "lockstep-(race|support|checks|course)-.*";

  private static final String JAVA_HOME = System.getProperty("java.home");
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          // The default initial heap grows with physical memory, and watch mode would fill it.
          "-Xms24m",
          "-Xlog:disable",
          "--enable-native-access=ALL-UNNAMED",
          // Otherwise System.console() is non-null on JDK 22 to 24 even if output is redirected.
          "-Djdk.console=java.base");

  private final Path root;
  private final Path buildDirectory;
  private final Path logFile;

  private ToolBuild(Path root, Path buildDirectory) {
    this.root = root;
    this.buildDirectory = buildDirectory;
    this.logFile = buildDirectory.resolve("build.log");
  }

  /**
   * Expects the name of the build directory as its argument. The course root and the Maven
   * executable are in {@code LOCKSTEP_ROOT} and {@code LOCKSTEP_MAVEN}, because on Windows an
   * argument loses the characters that are not in the ANSI code page.
   */
  public static void main(String[] args) throws InterruptedException {
    Path root = Path.of(System.getenv("LOCKSTEP_ROOT"));
    Optional<String> rootError = findRootError(root, ARGUMENT_CHARSET);
    if (rootError.isPresent()) {
      System.err.println("lockstep: " + rootError.get());
      System.exit(2);
    }
    try {
      new ToolBuild(root, root.resolve(".lockstep/tool").resolve(args[0]))
          .buildIfMissing(Path.of(System.getenv("LOCKSTEP_MAVEN")));
    } catch (IOException e) {
      System.err.println("lockstep: cannot build the toolkit. " + e);
      System.exit(2);
    }
  }

  /** Returns why Java or Maven cannot run in {@code root}, and how to fix that. */
  static Optional<String> findRootError(Path root, Charset argumentCharset) {
    String path = root.toString();
    String classPathSeparator = isWindowsPath(root) ? ";" : ":";
    String cause;
    if (isWindowsPath(root) && path.startsWith("\\\\")) {
      cause = "is on a network share, where Maven cannot run";
    } else if (!argumentCharset.newEncoder().canEncode(path)) {
      cause =
          "has characters that are not in "
              + argumentCharset
              + ", the encoding of Java's arguments on this computer";
    } else if (path.contains(classPathSeparator)) {
      cause = "contains '" + classPathSeparator + "', which separates the entries of a class path";
    } else {
      return Optional.empty();
    }
    return Optional.of(
        "the path %s %s. Move the course to a directory such as %s."
            .formatted(path, cause, isWindowsPath(root) ? "C:\\lockstep" : "~/lockstep"));
  }

  private static boolean isWindowsPath(Path path) {
    return path.getFileSystem().getSeparator().equals("\\");
  }

  private void buildIfMissing(Path maven) throws IOException, InterruptedException {
    Path buildsDirectory = Files.createDirectories(buildDirectory.getParent());
    try (FileChannel lockChannel =
        FileChannel.open(buildsDirectory.resolve("lock"), CREATE, WRITE)) {
      if (lockChannel.tryLock() == null) {
        System.err.println("Waiting for another lockstep to finish building the toolkit...");
        lockChannel.lock();
      }
      if (Files.exists(buildDirectory.resolve("java.args"))) {
        return;
      }
      System.err.println("Building the toolkit (once; the first build downloads its libraries)...");
      deleteTree(buildDirectory);
      deleteOldBuilds(buildsDirectory);
      Files.createDirectories(buildDirectory);
      String classPath = compileToolkit(maven);
      writeMavenRepository();
      installBuild(classPath);
    }
  }

  /** Runs Maven, copies the jars into the build directory, and returns their class path. */
  private String compileToolkit(Path maven) throws IOException, InterruptedException {
    // Maven compares timestamps, so it would not recompile a source extracted from a zip.
    for (Path module : listChildren(root.resolve("toolkit"), Files::isDirectory)) {
      deleteTree(module.resolve("target/tool"));
    }
    // With "-f toolkit", Maven reads no course module, so an invalid one cannot fail the build.
    String mavenPath = findMavenExecutable(maven.toAbsolutePath()).toString();
    List<String> command = new ArrayList<>(List.of(mavenPath, "-B", "-q", "-Ptool"));
    if (Files.isDirectory(root.resolve("toolkit/cli/src/instructor"))) {
      command.add("-Pinstructor");
    }
    command.addAll(List.of("-f", "toolkit", "-pl", "cli", "package"));
    if (!runProcess(command)) {
      System.err.println(describeBuildFailure(mavenPath));
      System.exit(2);
    }
    List<String> jars = new ArrayList<>();
    for (Path jar :
        listChildren(root.resolve("toolkit/cli/target/tool/lib"), Files::isRegularFile)) {
      jars.add(Files.copy(jar, buildDirectory.resolve(jar.getFileName())).toString());
    }
    return String.join(File.pathSeparator, jars);
  }

  /** Git Bash finds Maven's shell script, which Windows cannot execute. */
  static Path findMavenExecutable(Path maven) {
    Path batchFile = maven.resolveSibling(maven.getFileName() + ".cmd");
    return isWindowsPath(maven) && Files.exists(batchFile) ? batchFile : maven;
  }

  /**
   * Writes the libraries that course modules depend on to the repository that each module's {@code
   * .mvn/maven.config} names. With {@code -f module/pom.xml}, Maven cannot build them from source.
   */
  private void writeMavenRepository() throws IOException {
    Path groupDirectory = root.resolve(".lockstep/maven/lockstep");
    deleteTree(groupDirectory);
    for (Path jar : findJars(COURSE_LIBRARY_PATTERN)) {
      // The name is lockstep-MODULE-VERSION.jar.
      String[] nameParts = jar.getFileName().toString().replaceFirst("\\.jar$", "").split("-", 3);
      String artifactId = "lockstep-" + nameParts[1];
      String version = nameParts[2];
      Path modulePom = root.resolve("toolkit").resolve(nameParts[1]).resolve("pom.xml");
      copyArtifact(jar, groupDirectory.resolve(artifactId), version, "jar");
      copyArtifact(modulePom, groupDirectory.resolve(artifactId), version, "pom");
      copyArtifact(
          root.resolve("toolkit/pom.xml"),
          groupDirectory.resolve("lockstep-toolkit"),
          version,
          "pom");
      copyArtifact(root.resolve("pom.xml"), groupDirectory.resolve("lockstep"), version, "pom");
    }
  }

  private static void copyArtifact(
      Path source, Path artifactDirectory, String version, String extension) throws IOException {
    Path directory = Files.createDirectories(artifactDirectory.resolve(version));
    String name = artifactDirectory.getFileName() + "-" + version + "." + extension;
    Files.copy(source, directory.resolve(name), REPLACE_EXISTING);
  }

  private String describeBuildFailure(String maven) throws IOException, InterruptedException {
    String output = new String(Files.readAllBytes(logFile), NATIVE_CHARSET);
    runProcess(List.of(maven, "-B", "--version"));
    Matcher unsupportedVersion =
        UNSUPPORTED_MAVEN_VERSION.matcher(new String(Files.readAllBytes(logFile), NATIVE_CHARSET));
    return unsupportedVersion.find()
        ? "lockstep: "
            + unsupportedVersion.group()
            + " is too old. Install version 3.9 or later: https://maven.apache.org/install.html"
        : output
            + "lockstep: Maven could not build the toolkit, for the reason above."
            + " It needs Maven 3.9 or later and, the first time, the network.";
  }

  private void installBuild(String classPath) throws IOException, InterruptedException {
    List<String> options = new ArrayList<>(JVM_OPTIONS);
    options.addAll(List.of("-Dlockstep.root=" + root, "-Dlockstep.toolkit=" + computeChecksum()));
    options.addAll(List.of("-cp", classPath));
    // Outside the boot class path, picocli's Java 5 bytecode is verified at every start.
    for (Path jar : findJars("picocli-.*")) {
      options.add("-Xbootclasspath/a:" + jar);
    }
    // A class data sharing archive of the classes that the warm-up loads reduces start-up time.
    String java = Path.of(JAVA_HOME, "bin", "java").toString();
    String argumentFile = "@" + writeArguments(options);
    Path classList = buildDirectory.resolve("classes.list");
    String archive = "-XX:SharedArchiveFile=" + buildDirectory.resolve("classes.jsa");
    runProcess(
        List.of(
            java,
            argumentFile,
            "-XX:DumpLoadedClassList=" + classList,
            "lockstep.cli.CommandWarmUpMain"));
    List<String> dumpCommand =
        new ArrayList<>(List.of(java, argumentFile, "-Xshare:dump", archive));
    dumpCommand.add("-XX:SharedClassListFile=" + classList);
    if (Runtime.version().feature() >= 25) {
      dumpCommand.add("-XX:+AOTClassLinking");
    }
    if (runProcess(dumpCommand)) {
      options.add(archive);
    }
    options.add("-Dlockstep.inUse=" + Files.createFile(buildDirectory.resolve("in-use")));
    Files.move(writeArguments(options), buildDirectory.resolve("java.args"), ATOMIC_MOVE);
  }

  /** Computes the checksum of the classes that checks use. A change invalidates stored results. */
  private long computeChecksum() throws IOException {
    long sum = 0;
    for (Path jar : findJars(COURSE_LIBRARY_PATTERN)) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        sum +=
            zip.stream()
                .filter(entry -> !entry.getName().startsWith("META-INF/"))
                .mapToLong(ZipEntry::getCrc)
                .sum();
      }
    }
    return sum;
  }

  private List<Path> findJars(String namePattern) throws IOException {
    return listChildren(buildDirectory, file -> file.getFileName().toString().matches(namePattern));
  }

  private boolean runProcess(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder process =
        new ProcessBuilder(command)
            .directory(root.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(logFile.toFile()));
    process.environment().put("JAVA_HOME", JAVA_HOME);
    process.environment().putIfAbsent("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    return process.start().waitFor() == 0;
  }

  private Path writeArguments(List<String> arguments) throws IOException {
    return Files.write(
        buildDirectory.resolve("java.args.tmp"), encodeArguments(arguments, ARGUMENT_CHARSET));
  }

  /**
   * Returns the content of an argument file. The java launcher unescapes bytes before it decodes
   * them, so the byte 0x5C is also escaped where it is the second half of a double-byte character.
   */
  static byte[] encodeArguments(List<String> arguments, Charset charset) {
    return arguments.stream()
        .map(argument -> new String(argument.getBytes(charset), ISO_8859_1))
        .map(bytes -> '"' + bytes.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
        .collect(joining("\n", "", "\n"))
        .getBytes(ISO_8859_1);
  }

  /**
   * Keeps builds locked by a running process, and the newest one, which a process may be starting.
   */
  private static void deleteOldBuilds(Path buildsDirectory) throws IOException {
    List<Path> newestFirst = new ArrayList<>(listChildren(buildsDirectory, Files::isDirectory));
    newestFirst.sort(comparingLong(directory -> -directory.toFile().lastModified()));
    for (Path oldBuild : newestFirst.stream().skip(1).toList()) {
      boolean unused;
      try (FileChannel inUse = FileChannel.open(oldBuild.resolve("in-use"), CREATE, WRITE)) {
        unused = inUse.tryLock() != null;
      }
      if (unused) {
        Files.deleteIfExists(oldBuild.resolve("java.args"));
        deleteTree(oldBuild);
      }
    }
  }

  private static List<Path> listChildren(Path directory, Predicate<Path> filter)
      throws IOException {
    try (Stream<Path> children = Files.list(directory)) {
      return children.filter(filter).sorted().toList();
    }
  }

  private static void deleteTree(Path tree) throws IOException {
    if (Files.exists(tree)) {
      try (Stream<Path> paths = Files.walk(tree)) {
        for (Path path : paths.sorted(reverseOrder()).toList()) {
          // Unlike Files.delete, this removes a read-only file on Windows, such as the archive.
          path.toFile().delete();
        }
      }
    }
  }
}
