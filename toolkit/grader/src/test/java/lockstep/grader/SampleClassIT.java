package lockstep.grader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import lockstep.course.Course;
import lockstep.grader.csv.CsvDocument;
import lockstep.grader.gradebook.Gradebook;
import lockstep.grader.gradebook.ResolvedDownload;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.model.SubmissionTiming;
import lockstep.grader.sample.DownloadLayout;
import lockstep.grader.sample.SampleClass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleClassIT {
  @TempDir private Path tempDirectory;

  @Test
  void everyInputGetsExpectedGradeInEveryLayoutUnderTurkishLocale()
      throws IOException, InterruptedException {
    ShopCourseFixture shop = ShopCourseFixture.copyInto(tempDirectory);
    SampleClass sample =
        SampleClass.generateClass(
            shop.loadCourse(),
            shop.loadCourse().getExercises(),
            SampleClass.MIN_FULL_COVERAGE_SIZE,
            SampleClass.InputMix.EVERYTHING);
    Locale originalLocale = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      for (DownloadLayout layout : DownloadLayout.values()) {
        sample.writeDownload(tempDirectory, layout, layout.ordinal());
        Gradebook gradebook =
            Gradebook.read(
                tempDirectory.resolve("gradebook.csv"), layout.getGradeColumn(), Optional.empty());
        GradingSummary summary =
            shop.gradeClass(
                shop.createRequest(
                        tempDirectory.resolve("download.zip"), tempDirectory.resolve("out"), "1,2")
                    .withGradebook(gradebook));

        assertThat(sample.findDifferences(tempDirectory.resolve("out/marks.csv"), layout))
            .as(layout.name())
            .isEmpty();
        assertThat(summary.notes()).allMatch(note -> note.contains("has 2 attempts"));
        // All layouts contain the same sources, so later layouts reuse the first one's results.
        assertThat(summary.executedCount() > 0).as(layout.name()).isEqualTo(layout.ordinal() == 0);
      }
    } finally {
      Locale.setDefault(originalLocale);
    }
    Path gradesCsv = tempDirectory.resolve("out/marks.csv");
    Files.writeString(gradesCsv, Files.readString(gradesCsv).replaceFirst(",graded,", ",graded,9"));
    assertThat(sample.findDifferences(gradesCsv, DownloadLayout.DIRECTORIES)).hasSize(1);
  }

  @Test
  void classOf300HasExpectedGradesLatenessAndGradebookOnEveryPlatform()
      throws IOException, InterruptedException {
    ShopCourseFixture shop = ShopCourseFixture.copyInto(tempDirectory);
    Course course = shop.loadCourse();
    SampleClass sample =
        SampleClass.generateClass(
            course, course.selectExercises("1.1"), 300, SampleClass.InputMix.TERM);
    for (DownloadLayout layout :
        List.of(
            DownloadLayout.CANVAS,
            DownloadLayout.MOODLE,
            DownloadLayout.BLACKBOARD,
            DownloadLayout.BRIGHTSPACE)) {
      Path directory = tempDirectory.resolve(layout.name());
      Path input = directory.resolve("download.zip");
      Path outputDirectory = directory.resolve("out");
      sample.writeDownload(directory, layout, layout.ordinal());
      Gradebook gradebook =
          Gradebook.read(
              directory.resolve("gradebook.csv"), layout.getGradeColumn(), Optional.empty());

      GradingSummary summary =
          shop.gradeClass(
              shop.createRequest(input, outputDirectory, "1.1").withGradebook(gradebook));

      assertThat(sample.findDifferences(outputDirectory.resolve("marks.csv"), layout))
          .as(layout.name())
          .isEmpty();
      assertGradebookMatches(outputDirectory.resolve("gradebook-filled.csv"), layout, summary);
      try (ResolvedDownload download =
          ResolvedDownload.open(
              course, input, outputDirectory, Optional.of(gradebook), Optional.empty())) {
        assertThat(download.getSubmissions())
            .filteredOn(submission -> isLate(submission.getTiming()))
            .extracting(submission -> submission.getIdentity().id())
            .isNotEmpty()
            .isEqualTo(sample.getLateIds());
      }
    }
  }

  private static boolean isLate(SubmissionTiming timing) {
    return timing.submittedAt() == null
        ? timing.late()
        : LocalDateTime.parse(timing.submittedAt()).isAfter(SampleClass.DUE_TIME);
  }

  /** Exercise 1.1 has 5 points, and the column's maximum is 100. */
  private static void assertGradebookMatches(
      Path file, DownloadLayout layout, GradingSummary summary) throws IOException {
    Predicate<String> isGradeHeader =
        header -> header.startsWith(CsvDocument.normalizeHeader(layout.getGradeColumn()));
    CsvDocument csv = CsvDocument.read(file, isGradeHeader).orElseThrow();
    for (StudentGrade grade : summary.grades().grades()) {
      assertThat(csv.rows())
          .filteredOn(row -> row.cells().stream().anyMatch(cell -> cell.endsWith(grade.id())))
          .extracting(
              row ->
                  row.getCell(csv.findColumns(isGradeHeader).getFirst())
                      .replace("Needs Grading", ""))
          .containsExactly(
              grade.points() == null ? "" : grade.points().intValueExact() * 20 + ".00");
    }
  }
}
