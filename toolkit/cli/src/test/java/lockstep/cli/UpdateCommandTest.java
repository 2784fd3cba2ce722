package lockstep.cli;

import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.SUMS_TEST;
import static lockstep.cli.CourseFixture.WORDS;
import static lockstep.cli.CourseFixture.getStarterSource;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpdateCommandTest {
  @TempDir private Path directory;
  private CourseFixture course;
  private CourseFixture student;

  @BeforeEach
  void createFirstHandout() throws IOException {
    course = CourseFixture.createIn(directory.resolve("course"));
    student = new CourseFixture(directory.resolve("student"));
    course.run("handout", "01", "--out", student.root).assertSuccess();
    student.writeFile(SUMS, "my work");
  }

  @Test
  void addsNewModuleAndUndoRemovesIt() throws IOException {
    String pom = student.readFile("pom.xml");
    Path zip = createHandout("02", "week2");

    assertThat(student.run("update", zip).assertSuccess()).contains("Added module-02-words");

    assertThat(student.readFile(SUMS)).isEqualTo("my work");
    assertThat(student.readFile("pom.xml")).contains("module-01-sums", "module-02-words");
    assertThat(student.run("list").assertSuccess()).contains("1.1", "2.1");
    assertThat(student.run("update", zip).assertSuccess()).isEqualTo("Your copy is up to date.\n");
    student.run("undo").assertSuccess();
    assertThat(student.root.resolve("module-02-words")).doesNotExist();
    assertThat(student.readFile("pom.xml")).isEqualTo(pom);
  }

  @Test
  void appliesCorrectionsAndKeepsEditedExerciseFiles() throws IOException {
    student.writeFile(MEANS, getStarterSource(MEANS).replace("\n", "\r\n"));
    student.appendToFile(SUMS_TEST, "// my experiment");
    course.appendToFile(SUMS_TEST, "// corrected");
    for (String path : List.of(SUMS, MEANS)) {
      course.appendToFile(path.replace("/src/", "/.starters/src/"), "// corrected");
    }

    assertThat(student.run("update", createHandout("01", "corrected")).assertSuccess())
        .contains("Kept your " + SUMS, "Replaced " + SUMS_TEST);

    assertThat(student.readFile(SUMS)).isEqualTo("my work");
    assertThat(student.readFile(MEANS)).endsWith("// corrected");
    assertThat(student.readFile(SUMS_TEST)).endsWith("// corrected");
    student.run("undo").assertSuccess();
    assertThat(student.readFile(SUMS_TEST)).endsWith("// my experiment");
  }

  @Test
  void replacesEmptyExerciseFile() throws IOException {
    student.writeFile(MEANS, "");

    student.run("update", createHandout("01", "again")).assertSuccess();

    assertThat(student.readFile(MEANS)).isEqualTo(getStarterSource(MEANS));
  }

  @Test
  void deletesRemovedFileUnlessEdited() throws IOException {
    String given = SUMS.replace("Sums", "Given");
    String edited = SUMS.replace("Sums", "Edited");
    course.writeFile(given, "");
    course.writeFile(edited, "");
    student.run("update", createHandout("01", "more")).assertSuccess();
    student.writeFile(edited, "mine");
    Files.delete(course.root.resolve(given));
    Files.delete(course.root.resolve(edited));

    student.run("update", createHandout("01", "fewer")).assertSuccess();

    assertThat(student.root.resolve(given)).doesNotExist();
    assertThat(student.readFile(edited)).isEqualTo("mine");
  }

  @Test
  void olderHandoutAddsModuleAndKeepsNewerFiles() throws IOException {
    Path olderHandout = createHandout("01,02", "missed");
    course.appendToFile(SUMS_TEST, "// corrected");
    course.appendToFile("lockstep", "# corrected");
    student.run("update", createHandout("01", "corrected")).assertSuccess();

    student.run("update", olderHandout).assertSuccess();

    assertThat(student.readFile(SUMS_TEST)).endsWith("// corrected");
    assertThat(student.readFile("lockstep")).endsWith("# corrected");
    assertThat(student.readFile("pom.xml")).contains("module-01-sums", "module-02-words");
  }

  @Test
  void invalidOrIncompleteHandoutChangesNoFile() throws IOException {
    byte[] zipBytes = Files.readAllBytes(createHandout("02", "week2"));
    Path truncatedZip =
        Files.write(directory.resolve("half.zip"), Arrays.copyOf(zipBytes, zipBytes.length / 2));
    CourseFixture unzipped = new CourseFixture(directory.resolve("week2"));

    assertThat(student.run("update", truncatedZip).assertError()).contains("is truncated");
    assertThat(student.run("update", directory.resolve("typo.zip")).assertError())
        .contains("is missing");
    assertThat(student.run("update", course.root).assertError()).contains("is not a handout");
    assertThat(course.run("update", unzipped.root).assertError()).contains("with git");
    Files.delete(unzipped.root.resolve(WORDS));
    assertThat(student.run("update", unzipped.root).assertError()).contains("is incomplete");
    unzipped.writeFile(
        "handout.json", unzipped.readFile("handout.json").replace("README.md", "../a"));
    assertThat(student.run("update", unzipped.root).assertError()).contains("not a path inside");
    assertThat(student.run("undo").assertSuccess()).contains("nothing to undo");
  }

  private Path createHandout(String selection, String name) {
    course.run("handout", selection, "--out", directory.resolve(name)).assertSuccess();
    return directory.resolve(name + ".zip");
  }
}
