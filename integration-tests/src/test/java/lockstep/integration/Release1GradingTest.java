package lockstep.integration;

import static lockstep.integration.CommandLineRunner.INSTRUCTOR;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Grades into an output directory written by release 1.0. */
class Release1GradingTest {
  private static final Path INPUT = Release1Fixtures.DIRECTORY.resolve("grading-input");
  private static final Path STORED_OUTPUT = Release1Fixtures.DIRECTORY.resolve("grading-output");

  @TempDir private Path outputDirectory;

  @BeforeEach
  void copyOutputDirectory() throws IOException {
    Release1Fixtures.copyDirectory(STORED_OUTPUT, outputDirectory);
  }

  @Test
  void regradingProducesTheSameGradesAndKeepsOverrides() {
    INSTRUCTOR.assertSucceeds(createGradeCommand());

    for (String fileName : List.of("marks.csv", "gradebook-filled.csv", "overrides.csv")) {
      assertThat(outputDirectory.resolve(fileName))
          .hasSameBinaryContentAs(STORED_OUTPUT.resolve(fileName));
    }
    assertThat(outputDirectory.resolve("feedback/48213.html"))
        .content()
        .contains("DELETE FROM person WHERE id = 201", "saveAgainstDelete:");
  }

  @Test
  void regradingWithoutSelectionKeepsTheStoredExercises() {
    INSTRUCTOR.assertSucceeds(
        Stream.of(createGradeCommand())
            .filter(argument -> !List.of("--only", "3.1,3.8").contains(argument))
            .toArray());

    assertThat(outputDirectory.resolve("marks.csv"))
        .hasSameBinaryContentAs(STORED_OUTPUT.resolve("marks.csv"));
  }

  @Test
  void regradingReportsOnlyTheChangesSinceTheStoredRun() throws IOException {
    Path overrides = outputDirectory.resolve("overrides.csv");
    Files.writeString(overrides, Files.readString(overrides).replace("3.8,1.5", "3.8,2"));

    String output = INSTRUCTOR.assertSucceeds(createGradeCommand());

    assertThat(output)
        .contains("Okafor, Ada (48213): 8.5 -> 9 (3.8: 1.5 -> 2)")
        .doesNotContain("48390", "48402", "submission changed");
  }

  @Test
  void gradingOneLateSubmissionKeepsTheOtherGrades(@TempDir Path download) throws IOException {
    Files.writeString(download.resolve("silvarui_48415_9005_notes.pdf"), "%PDF");
    Path ownFile = Files.writeString(outputDirectory.resolve("feedback/48377.html"), "mine");
    Object[] command = createGradeCommand();
    command[1] = download;

    INSTRUCTOR.assertSucceeds(command);

    assertThat(outputDirectory.resolve("marks.csv"))
        .hasContent(
            Files.readString(STORED_OUTPUT.resolve("marks.csv"))
                .replace("not-submitted", "needs-review"));
    assertThat(outputDirectory.resolve("gradebook-filled.csv"))
        .hasSameBinaryContentAs(STORED_OUTPUT.resolve("gradebook-filled.csv"));
    assertThat(outputDirectory.resolve("replaced/1").resolve(outputDirectory.relativize(ownFile)))
        .hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          last-run.json      | {"format": 1,
          last-run.json      | {"format": 1}
          records/48213.json | {"format": 1,
          records/48213.json | {"format": 1}
          overrides.csv      | corrupt
          """)
  void reportsCorruptFileAndLeavesItUnchanged(String path, String content) throws IOException {
    Path file = Files.writeString(outputDirectory.resolve(path), content);

    INSTRUCTOR.assertReportsCorruptFile(file, createGradeCommand());

    assertThat(file).hasContent(content);
  }

  private Object[] createGradeCommand() {
    return new Object[] {
      "grade",
      INPUT.resolve("download.zip"),
      "--only",
      "3.1,3.8",
      "--out",
      outputDirectory,
      "--gradebook",
      INPUT.resolve("gradebook.csv"),
      "--column",
      "Homework 3"
    };
  }
}
