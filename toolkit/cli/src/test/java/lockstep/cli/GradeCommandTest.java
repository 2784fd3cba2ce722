package lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests command output and argument validation. The grader module tests grading itself. */
class GradeCommandTest {
  @TempDir private Path directory;
  private Path root;
  private Path input;
  private Path outputDirectory;

  @BeforeEach
  void writeCourseAndSubmissions() throws IOException {
    root = CourseFixture.createIn(directory.resolve("course")).root;
    input = directory.resolve("class");
    outputDirectory = directory.resolve("out");
    Files.writeString(Files.createDirectories(input.resolve("ada")).resolve("essay.pdf"), "");
  }

  @Test
  void listsSubmissionThatNeedsReviewWithReason() {
    CommandResult result =
        CommandResult.runCommand(root, "grade", input, "--out", outputDirectory, "--only", "1");

    assertThat(result.assertSuccess())
        .contains(
            "Needs review\n  ada: The submission contains no source file",
            "1 student: 0 graded, 1 needs-review.");
    assertThat(result.err()).contains("] 1 of 1");
    assertThat(outputDirectory.resolve("marks.csv"))
        .hasContent("id,name,status,points,max_points,1.1,1.2\nada,,needs-review,,6,,\n");
  }

  @Test
  void rejectsInvalidArgumentsBeforeWritingOutput() {
    assertThat(
            CommandResult.runCommand(
                    root, "grade", directory.resolve("typo"), "--out", outputDirectory)
                .assertError())
        .contains("typo is missing");
    assertThat(
            CommandResult.runCommand(
                    root, "grade", input, "--out", outputDirectory, "--column", "Lab")
                .assertError())
        .contains("--gradebook");
    assertThat(
            CommandResult.runCommand(root, "grade", input, "--out", outputDirectory, "--jobs", "0")
                .assertError())
        .contains("--jobs");
    assertThat(outputDirectory).doesNotExist();
  }

  @Test
  void autograderContainsOnlySelectedSolutionsAndOverwritesNoOtherFile() throws IOException {
    Path zip = directory.resolve("autograder.zip");

    assertThat(CommandResult.runCommand(root, "gradescope", "2", "--out", zip).assertSuccess())
        .contains("4 autograder points");
    try (ZipFile bundle = new ZipFile(zip.toFile())) {
      assertThat(bundle.stream().map(ZipEntry::getName))
          .contains("setup.sh", "run_autograder", "solutions/" + CourseFixture.WORDS)
          .doesNotContain("solutions/" + CourseFixture.SUMS);
    }
    assertThat(
            CommandResult.runCommand(
                    root, "gradescope", "2", "--out", input.resolve("ada/essay.pdf"))
                .assertError())
        .contains("did not make it");
  }
}
