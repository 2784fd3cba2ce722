package lockstep.grader.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import lockstep.grader.csv.DecodedText;
import lockstep.grader.model.GradingStatus;
import lockstep.io.ZipWriter;

/** How a synthetic student packages the files, and the expected grading status. */
enum PackagingKind {
  PACK,
  WRAPPING_DIRECTORY,
  NESTED_ZIP,
  FROM_MACOS,
  BACKSLASHES,
  WHOLE_PROJECT,
  FLAT_FILES,
  NUMBERED_FILES,
  UUID_SUFFIXES,
  WRONG_DIRECTORY,
  TWO_COPIES(GradingStatus.NEEDS_REVIEW),
  DAMAGED_ZIP(GradingStatus.NEEDS_REVIEW),
  PATH_TRAVERSAL(GradingStatus.NEEDS_REVIEW),
  NO_SOURCES(GradingStatus.NEEDS_REVIEW),
  NO_UPLOAD(GradingStatus.NOT_SUBMITTED);

  private final GradingStatus expectedStatus;

  PackagingKind() {
    this(GradingStatus.GRADED);
  }

  PackagingKind(GradingStatus expectedStatus) {
    this.expectedStatus = expectedStatus;
  }

  GradingStatus getExpectedStatus() {
    return expectedStatus;
  }

  /** Converts {@code files}, keyed by path in the course, to uploads keyed by file name. */
  Map<String, byte[]> packageFiles(Map<String, byte[]> files) throws IOException {
    byte[] binaryContent = {0, 5, 22, 7, 0, 2, 0, 0};
    return switch (this) {
      case PACK -> zipFiles(files);
      case WRAPPING_DIRECTORY -> zipFiles(renameFiles(files, path -> "my homework/" + path));
      case NESTED_ZIP -> zipFiles(zipFiles(files));
      case FROM_MACOS ->
          zipFiles(withCopies(files, binaryContent, "__MACOSX/$1._$2", "$1._$2", "$1.DS_Store"));
      case BACKSLASHES -> zipFiles(renameFiles(files, path -> path.replace('/', '\\')));
      case WHOLE_PROJECT -> zipFiles(createWholeProject(files, binaryContent));
      case FLAT_FILES -> flattenFiles(files, "");
      case NUMBERED_FILES -> flattenFiles(files, "-1");
      case UUID_SUFFIXES -> flattenFiles(files, "-3f2b8c1e-7a44-4d0b-9c55-0e1f2a3b4c5d");
      case WRONG_DIRECTORY ->
          zipFiles(renameFiles(files, path -> path.replaceFirst("src/main/java/.*/", "src/mine/")));
      case TWO_COPIES -> zipFiles(withOlderCopies(files, "old/"));
      case DAMAGED_ZIP -> Map.of("work.zip", Arrays.copyOf(ZipWriter.toBytes(files), 90));
      case PATH_TRAVERSAL -> zipFiles(renameFiles(files, path -> "../" + path));
      case NO_SOURCES -> Map.of("essay.pdf", binaryContent);
      case NO_UPLOAD -> Map.of();
    };
  }

  private static Map<String, byte[]> createWholeProject(
      Map<String, byte[]> files, byte[] binaryContent) {
    Map<String, byte[]> allFiles =
        withCopies(
            withOlderCopies(files, ".lockstep/backups/1/"), binaryContent, ".git/objects/$2");
    files.forEach(
        (path, bytes) -> {
          allFiles.put(path.replaceFirst("/src/", "/.starters/src/"), binaryContent);
          allFiles.put(
              path.replaceFirst("/src/main/java/(.*)java$", "/target/classes/$1class"),
              binaryContent);
          allFiles.put(path.replaceFirst("/src/.*", "/pom.xml"), binaryContent);
          allFiles.put(
              path.replaceFirst("/src/main/(.*/).*", "/src/test/$1MyOwnTest.java"),
              "class MyOwnTest {".getBytes(UTF_8));
        });
    return allFiles;
  }

  /** Adds a file for each source and pattern; $1 is the source's directory and $2 its name. */
  private static Map<String, byte[]> withCopies(
      Map<String, byte[]> files, byte[] content, String... patterns) {
    Map<String, byte[]> allFiles = new TreeMap<>(files);
    for (String pattern : patterns) {
      files
          .keySet()
          .forEach(path -> allFiles.put(path.replaceFirst("(.*/)(.*)", pattern), content));
    }
    return allFiles;
  }

  private static Map<String, byte[]> withOlderCopies(Map<String, byte[]> files, String directory) {
    Map<String, byte[]> allFiles = new TreeMap<>(files);
    files.forEach(
        (path, bytes) ->
            allFiles.put(
                directory + path, (DecodedText.of(bytes).text() + "// older\n").getBytes(UTF_8)));
    return allFiles;
  }

  /** Numbers the second file of the same name, as a browser does. */
  private static Map<String, byte[]> flattenFiles(Map<String, byte[]> files, String suffix) {
    Map<String, byte[]> uploads = new TreeMap<>();
    files.forEach(
        (path, bytes) -> {
          String stem = path.replaceFirst(".*/(.*)\\.java", "$1") + suffix;
          uploads.put(
              stem
                  + (uploads.containsKey(stem + ".java") ? " (" + uploads.size() + ")" : "")
                  + ".java",
              bytes);
        });
    return uploads;
  }

  private static Map<String, byte[]> renameFiles(
      Map<String, byte[]> files, UnaryOperator<String> pathMapper) {
    Map<String, byte[]> renamed = new TreeMap<>();
    files.forEach((path, bytes) -> renamed.put(pathMapper.apply(path), bytes));
    return renamed;
  }

  private static Map<String, byte[]> zipFiles(Map<String, byte[]> files) throws IOException {
    return Map.of("work.zip", ZipWriter.toBytes(files));
  }
}
