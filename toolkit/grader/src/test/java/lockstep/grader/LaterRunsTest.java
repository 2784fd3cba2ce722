package lockstep.grader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import lockstep.grader.gradebook.Gradebook;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.overrides.OverrideTable;
import lockstep.io.FileTrees;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that add to an output directory. Only exercise 1.1, worth 5 points, is graded. */
class LaterRunsTest {
  private static final List<Integer> POINTS_BY_VERSION = List.of(5, 2, 0, 5, 2);
  private static final List<String> STUDENT_IDS = List.of("ann", "ben", "cy", "dee");

  @TempDir private static Path initialRunDirectory;

  @TempDir private Path tempDirectory;
  private ShopCourseFixture shop;
  private Path outputDirectory;

  /** Grades each version once, as the students v0 to v4, so that no later run executes code. */
  @BeforeAll
  static void gradeEveryVersion() throws IOException, InterruptedException {
    ShopCourseFixture shop = ShopCourseFixture.copyInto(initialRunDirectory);
    for (int version = 0; version < POINTS_BY_VERSION.size(); version++) {
      ShopCourseFixture.writeFile(
          initialRunDirectory.resolve("class/v" + version + "/Prices.java"),
          createSource(shop, version));
    }
    shop.gradeClass(
        shop.createRequest(
            initialRunDirectory.resolve("class"), initialRunDirectory.resolve("out"), "1.1"));
  }

  @BeforeEach
  void copyInitialRun() throws IOException {
    PathUtils.copyDirectory(initialRunDirectory, tempDirectory);
    shop = new ShopCourseFixture(tempDirectory.resolve("my course"));
    outputDirectory = tempDirectory.resolve("out");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void noSequenceOfRunsLosesAGradeOverrideCommentOrFile(long seed) throws Exception {
    Random random = new Random(seed);
    ExpectedClass expected = new ExpectedClass();
    List<Path> downloads = new ArrayList<>(List.of(tempDirectory.resolve("class")));
    Path gradebook =
        Files.writeString(
            tempDirectory.resolve("export.csv"), "Login,Lab\nv0,\nann,\nben,\ncy,\ndee,\n");
    for (int step = 0; step < 20; step++) {
      Path input = downloads.get(random.nextInt(downloads.size()));
      List<Path> overrideFiles = new ArrayList<>();
      switch (random.nextInt(6)) {
        case 0, 1 -> {
          input = expected.addDownload(random, "download" + step);
          downloads.add(input);
        }
        case 2, 3 -> expected.addOverride(random, step).ifPresent(overrideFiles::add);
        case 4 -> expected.addForeignFile(random, step);
        default ->
            assertRejectedWithoutChange(
                shop.createRequest(input, outputDirectory, "1.3"),
                "has the grades for exercises 1.1");
      }
      GradingRequest request = createRequest(input, overrideFiles, Optional.empty(), List.of());
      if (random.nextBoolean()) {
        request =
            request.withGradebook(Gradebook.read(gradebook, "Lab", Optional.of(new BigDecimal(5))));
      }

      expected.assertMatches(shop.gradeClass(request), "seed " + seed + ", step " + step);
    }
  }

  @Test
  void changedPointsApplyToSubmissionOfEarlierRun() throws Exception {
    shop.gradeClass(createRequest(writeDownload("extension", "ann", 0)));
    ShopCourseFixture.writeFile(
        shop.root().resolve("solutions/module-01-shop/points.toml"), "\"1.1\" = [7, 3]");

    assertThat(
            shop.gradeClass(createRequest(tempDirectory.resolve("class")))
                .gradeChanges()
                .orElseThrow())
        .contains("ann: 5 -> 10 (1.1: 5 -> 10), because the course's checks or points changed");
  }

  @Test
  void changedPointsSendManualTotalToReview() throws Exception {
    appendOverride(outputDirectory.resolve("overrides.csv"), "v1,total,5,by hand");
    regradeClass();
    ShopCourseFixture.writeFile(
        shop.root().resolve("solutions/module-01-shop/points.toml"), "\"1.1\" = [2, 30]");

    assertThat(findGrade(regradeClass(), "v1").cause())
        .contains("'total set to 5' was written when the maximum was 5, and it is now 32");
  }

  @Test
  void latePolicySurvivesRunsThatDoNotRepeatIt() throws Exception {
    Path download = tempDirectory.resolve("canvas");
    ShopCourseFixture.writeFile(
        download.resolve("leeann_LATE_71_8800001_Prices.java"), createSource(shop, 0));
    assertThat(findGrade(shop.gradeClass(createRequest(download)), "71").formatResult())
        .isEqualTo("5");
    shop.gradeClass(createRequest(download, List.of(), Optional.of("20%"), List.of()));

    regradeClass();

    assertThat(outputDirectory.resolve("marks.csv"))
        .content()
        .startsWith(
            "id,name,status,points,max_points,1.1,late,late_penalty\n71,leeann,graded,4,5,5,late,1\nv0,,graded,5,5,5,,\n");
    assertThat(outputDirectory.resolve("feedback/71.html"))
        .content(UTF_8)
        .contains("late, penalty of 1 point");
  }

  @Test
  void forgetRemovesStudentAndItsFiles() throws Exception {
    shop.gradeClass(createRequest(writeDownload("extension", "ann", 0)));

    GradingSummary summary =
        shop.gradeClass(
            createRequest(
                tempDirectory.resolve("class"), List.of(), Optional.empty(), List.of("ann")));

    assertThat(summary.gradeChanges().orElseThrow()).containsExactly("ann: had 5, and was removed");
    assertThat(readOutputFiles().keySet()).noneMatch(path -> path.contains("ann"));
  }

  @Test
  void missingOverridesFileStopsRunUntilItIsForgotten() throws Exception {
    Path input = tempDirectory.resolve("class");
    Path file = appendOverride(tempDirectory.resolve("assistant.csv"), "v1,1.1,4,why");
    shop.gradeClass(createRequest(input, List.of(file), Optional.empty(), List.of()));
    Files.delete(file);

    assertRejectedWithoutChange(createRequest(input), file + " is missing");
    assertThat(
            shop.gradeClass(
                    createRequest(input, List.of(), Optional.empty(), List.of(file.toString())))
                .gradeChanges()
                .orElseThrow())
        .containsExactly("v1: 4 -> 2 (1.1: 4 -> 2), because an override was removed");
  }

  @Test
  void gradeThatEarlierRunWroteIsReplacedInNewExport() throws Exception {
    Path export = Files.writeString(tempDirectory.resolve("export.csv"), "Login,Lab\nv0,\nv1,\n");
    GradingRequest request = createRequest(tempDirectory.resolve("class"));
    shop.gradeClass(
        request.withGradebook(Gradebook.read(export, "Lab", Optional.of(BigDecimal.TEN))));
    Files.writeString(export, "Login,Lab\nv0,9\nv1,4\n");
    appendOverride(outputDirectory.resolve("overrides.csv"), "v1,1.1,3,why");

    shop.gradeClass(
        request.withGradebook(Gradebook.read(export, "Lab", Optional.of(BigDecimal.TEN))));

    assertThat(outputDirectory.resolve("gradebook-filled.csv"))
        .hasContent("Login,Lab\nv0,9\nv1,6.00\n");
    assertThat(outputDirectory.resolve("feedback/v1.html"))
        .content(UTF_8)
        .contains("6 of 10 on the gradebook's scale");
  }

  @Test
  void failureToReplaceOneFileRestoresAllOthers() throws Exception {
    Files.writeString(outputDirectory.resolve("feedback/ann.html"), "mine");
    Files.writeString(outputDirectory.resolve("jplag/submissions/ann"), "blocks the directory");

    assertRejectedWithoutChange(
        createRequest(writeDownload("extension", "ann", 0)),
        "course.shop.Prices.java cannot be replaced");
  }

  @Test
  void selectionWithoutPointsGivesFeedbackButNoGradebook() throws Exception {
    ShopCourseFixture.writeFile(
        shop.root().resolve("solutions/module-01-shop/points.toml"), "\"1.1\" = [0, 0]");
    Path export = Files.writeString(tempDirectory.resolve("export.csv"), "Login,Lab\nv0,\n");

    assertRejectedWithoutChange(
        createRequest(tempDirectory.resolve("class"))
            .withGradebook(Gradebook.read(export, "Lab", Optional.of(BigDecimal.TEN))),
        "worth 0 points");
    assertThat(findGrade(regradeClass(), "v0").formatResult()).isEqualTo("0");
    assertThat(outputDirectory.resolve("feedback/v1.html"))
        .content(UTF_8)
        .doesNotContain("Full points");
  }

  /** What the output directory must contain after any sequence of runs. */
  private final class ExpectedClass {
    private final Map<String, List<Integer>> versionsById = new TreeMap<>();
    private final Map<String, List<String>> commentsById = new HashMap<>();
    private final Map<String, Integer> bonusesById = new HashMap<>();
    private final Set<String> manuallyGradedIds = new HashSet<>();
    private final List<String> foreignTexts = new ArrayList<>();

    ExpectedClass() {
      for (int version = 0; version < POINTS_BY_VERSION.size(); version++) {
        versionsById.put("v" + version, List.of(version));
      }
    }

    Path addDownload(Random random, String name) throws IOException {
      Path download = writeDownload(name, "v0", 0);
      for (String id : STUDENT_IDS) {
        int version = random.nextInt(POINTS_BY_VERSION.size());
        if (random.nextBoolean() && !versionsById.getOrDefault(id, List.of()).contains(version)) {
          versionsById.computeIfAbsent(id, key -> new ArrayList<>()).add(version);
          writeDownload(name, id, version);
        }
      }
      return download;
    }

    /** Returns the file if it is outside the output directory. */
    Optional<Path> addOverride(Random random, int step) throws IOException {
      String id = List.copyOf(versionsById.keySet()).get(random.nextInt(versionsById.size()));
      String comment = "comment " + step + ".";
      commentsById.computeIfAbsent(id, key -> new ArrayList<>()).add(comment);
      String cells = ",1.1,,,,,,,";
      if (random.nextBoolean()) {
        bonusesById.merge(id, 1, Integer::sum);
        cells = ",,,reason " + step + ",,1,,,";
      } else if (random.nextBoolean()) {
        manuallyGradedIds.add(id);
        cells = ",total,5,by hand,,,,,";
      }
      String path =
          List.of("out/overrides.csv", "out/overrides-ta.csv", "ta" + step + ".csv")
              .get(random.nextInt(3));
      Path file = appendOverride(tempDirectory.resolve(path), id + cells + comment);
      return Optional.of(file).filter(candidate -> !candidate.startsWith(outputDirectory));
    }

    void addForeignFile(Random random, int step) throws IOException {
      List<String> paths =
          List.of(
              "feedback/ann.html",
              "feedback/v1.html",
              "marks.csv",
              "gradebook-filled.csv",
              "feedback/own" + step + ".html",
              "jplag/submissions/own" + step + ".txt");
      foreignTexts.add("written by the instructor in step " + step);
      ShopCourseFixture.writeFile(
          outputDirectory.resolve(paths.get(random.nextInt(paths.size()))), foreignTexts.getLast());
    }

    void assertMatches(GradingSummary summary, String description) throws IOException {
      Map<String, String> files = readOutputFiles();
      versionsById.forEach(
          (id, versions) -> {
            int points =
                (manuallyGradedIds.contains(id) ? 5 : POINTS_BY_VERSION.get(versions.getLast()))
                    + bonusesById.getOrDefault(id, 0);
            List<String> comments = commentsById.getOrDefault(id, List.of());
            assertThat(files.get("marks.csv"))
                .as(description)
                .contains("\n" + id + ",,graded," + points + ",5,");
            assertThat(findGrade(summary, id).overrides())
                .as(description)
                .extracting(GradeOverride::comment)
                .containsExactlyInAnyOrderElementsOf(comments);
            comments.forEach(
                comment ->
                    assertThat(files.get("feedback/" + id + ".html"))
                        .as(description)
                        .contains(comment));
          });
      foreignTexts.forEach(
          text -> assertThat(files.containsValue(text)).as(description + ": " + text).isTrue());
      assertThat(summary.executedCount()).as(description).isZero();
    }
  }

  private static String createSource(ShopCourseFixture shop, int version) {
    String solution = shop.readSolution("Prices");
    return switch (POINTS_BY_VERSION.get(version)) {
      case 5 -> solution + "// version " + version;
      case 2 -> solution.replace(">=", ">") + "// version " + version;
      default -> shop.readStarter("Prices");
    };
  }

  private static StudentGrade findGrade(GradingSummary summary, String id) {
    return summary.grades().grades().stream()
        .filter(grade -> grade.id().equals(id))
        .findFirst()
        .orElseThrow();
  }

  private static Path appendOverride(Path file, String row) throws IOException {
    return Files.writeString(
        file,
        (Files.exists(file) ? Files.readString(file) : OverrideTable.EMPTY_FILE_CONTENT)
            + row
            + "\n");
  }

  private Path writeDownload(String name, String id, int version) throws IOException {
    ShopCourseFixture.writeFile(
        tempDirectory.resolve(name + "/" + id + "/Prices.java"), createSource(shop, version));
    return tempDirectory.resolve(name);
  }

  private GradingRequest createRequest(Path input) {
    return GradingRequest.of(input, outputDirectory, List.of());
  }

  private GradingRequest createRequest(
      Path input,
      List<Path> overrideFiles,
      Optional<String> latePenalty,
      List<String> forgottenItems) {
    return new GradingRequest(
        input,
        outputDirectory,
        List.of(),
        Optional.empty(),
        Optional.empty(),
        overrideFiles,
        Optional.empty(),
        latePenalty,
        forgottenItems,
        1);
  }

  private GradingSummary regradeClass() throws IOException, InterruptedException {
    return shop.gradeClass(createRequest(tempDirectory.resolve("class")));
  }

  private void assertRejectedWithoutChange(GradingRequest request, String expectedMessage)
      throws IOException {
    Map<String, String> filesBefore = readOutputFiles();
    assertThatThrownBy(() -> shop.gradeClass(request))
        .isInstanceOf(LockstepException.class)
        .hasMessageContaining(expectedMessage);
    assertThat(readOutputFiles()).isEqualTo(filesBefore);
  }

  private Map<String, String> readOutputFiles() throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (Path file : FileTrees.listFiles(outputDirectory)) {
      files.put(
          TextFiles.toRelativePath(outputDirectory, file),
          new String(Files.readAllBytes(file), UTF_8));
    }
    return files;
  }
}
