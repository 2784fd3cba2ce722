package lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Exercise 2.1 owns the package {@code tiny}, and its solution has a second file. */
class ExerciseDirectoryTest extends HandoutTestBase {
  private static final String MANIFEST = "module-02-words/exercises.toml";
  private static final String COUNTER = "module-02-words/src/main/java/tiny/Counter.java";
  private static final String OWN_FILE = "module-02-words/src/main/java/tiny/parts/Sums.java";
  private static final String OWN_FILE_SOURCE =
      "package tiny.parts; public class Sums { public static int of(int[] all) { return all.length; } }";

  @BeforeEach
  void declareDirectory() throws IOException {
    course.writeFile(
        MANIFEST,
        course
            .readFile(MANIFEST)
            .replace("test =", "directory = \"src/main/java/tiny\"\ntest =")
            .replace("[\"How long is it?\"]", "[\"a\", \"b\", \"c\"]"));
    course.writeMethodBody("solutions/" + CourseFixture.WORDS, "return Counter.of(numbers);");
    course.writeMethodBody("solutions/" + COUNTER, "return numbers.length + 0;");
  }

  @Test
  void resetDeletesAddedFilesAndUndoRestoresThem() throws IOException {
    solveWithOwnFile(course);
    course.writeFile("module-02-words/src/main/java/tiny/notes.txt", "mine");

    assertThat(course.run("reset", "2.1").assertSuccess())
        .contains("deleted the files that you added", OWN_FILE)
        .doesNotContain(COUNTER);
    assertThat(course.root.resolve(OWN_FILE)).doesNotExist();
    assertThat(course.readFile("module-02-words/src/main/java/tiny/notes.txt")).isEqualTo("mine");

    course.run("undo").assertSuccess();
    assertThat(course.readFile(OWN_FILE)).isEqualTo(OWN_FILE_SOURCE);
  }

  @Test
  void solutionShowsAddedAndRemovedFiles() throws IOException {
    solveWithOwnFile(course);

    assertThat(course.run("solution", "2.1").assertSuccess())
        .contains("+class Counter {", "-package tiny.parts;");
  }

  @Test
  void checkReportsAnErrorInAFileThatNothingUsesYet() throws IOException {
    solveWithOwnFile(course);
    course.writeMethodBody(COUNTER, "return Words.of() + missing;");

    assertThat(course.run("check", "2.1").assertChecksFailed())
        .contains("Counter.java:4")
        .doesNotContain("If you did not edit");
  }

  @Test
  void handoutOmitsWorkingFilesAndTheStudentsFilesAreUpdatedPackedAndGraded() throws IOException {
    course.copySolution(COUNTER);
    course.writeFile("module-02-words/README.md", "See [the task](TASK.md#rules).");
    course.writeFile("module-02-words/TASK.md", "Count.");
    course.writeFile("module-02-words/PRIVATE.md", "For the staff.");
    course.run("handout", "02", "--out", student.root).assertSuccess();

    assertThat(student.root.resolve(COUNTER)).doesNotExist();
    assertThat(student.root.resolve("module-02-words/TASK.md")).exists();
    assertThat(student.root.resolve("module-02-words/PRIVATE.md")).doesNotExist();
    assertThat(student.readFile(MANIFEST)).contains("directory = \"src/main/java/tiny/\"");

    solveWithOwnFile(student);
    course.run("handout", "01,02", "--out", directory.resolve("week 2")).assertSuccess();
    student.run("update", directory.resolve("week 2.zip")).assertSuccess();
    Path submissions = Files.createDirectory(directory.resolve("submissions"));
    assertThat(student.run("pack", "2.1", "--out", submissions.resolve("ada.zip")).assertSuccess())
        .contains("4 of 4");

    Path output = directory.resolve("grades");
    course.run("grade", submissions, "--only", "2.1", "--out", output).assertSuccess();
    assertThat(Files.readAllLines(output.resolve("marks.csv")).get(1)).contains("graded,4,4");
  }

  @Test
  void verifyUsesOnlyTheSolutionsFilesAndPatchesMayAddAndDeleteFiles() throws IOException {
    course.writeFile(OWN_FILE, "does not compile");
    String counterDiff = "--- a/src/main/java/tiny/Counter.java\n";
    for (int extra = 1; extra <= 3; extra++) {
      course.writeFile(
          "solutions/module-02-words/mistakes/2.1/adds-" + extra + ".patch",
          "Counts too many.\nCaught-by: 2 == Words.of(7, 7)\n"
              + counterDiff
              + "+++ b/src/main/java/tiny/Counter.java\n@@ -4 +4 @@\n-    return numbers.length + 0;\n+    return numbers.length + %d;\n"
                  .formatted(extra));
    }
    course.writeFile(
        "solutions/module-02-words/alternatives/2.1/one-file.patch",
        "Replaces the second file with a class of the same name in the first.\n"
            + counterDiff
            + "+++ /dev/null\n@@ -1,6 +0,0 @@\n"
            + course.readFile("solutions/" + COUNTER).replaceAll("(?m)^", "-")
            + "--- a/src/main/java/tiny/Words.java\n+++ b/src/main/java/tiny/Words.java\n"
            + "@@ -1 +1,2 @@\n package tiny;\n+class Counter { static int of(int[] all) { return all.length; } }\n");

    assertThat(course.run("verify", "2.1").assertSuccess()).contains("3 mistakes, 1 alternative");
    assertThat(course.run("verify", "2.1", "--mutate").assertChecksFailed()).contains("Counter.of");
  }

  @Test
  void directoryMustContainOwnFileAndNoOtherExercisesFile() throws IOException {
    String manifest = course.readFile(MANIFEST);
    course.writeFile(MANIFEST, manifest.replace("java/tiny\"", "java/other\""));
    assertThat(course.run("list").assertError()).contains("contains one of the 'files'");

    course.writeFile(MANIFEST, manifest);
    String sumsPath = "module-01-sums/exercises.toml";
    String sums = course.readFile(sumsPath);
    for (String id : new String[] {"id = \"1.1\"", "id = \"1.2\""}) {
      course.writeFile(sumsPath, sums.replace(id, id + "\ndirectory = \"src/main/java/tiny\""));
      assertThat(course.run("list").assertError()).contains("belongs to exercise 1.1");
    }
  }

  private static void solveWithOwnFile(CourseFixture copy) throws IOException {
    copy.writeMethodBody(CourseFixture.WORDS, "return tiny.parts.Sums.of(numbers);");
    copy.writeFile(OWN_FILE, OWN_FILE_SOURCE);
  }
}
