package lockstep.cli;

import static java.util.stream.Collectors.joining;
import static lockstep.cli.CourseFixture.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyMutateTest {
  private static final String SOLUTION = "solutions/" + WORDS;
  private static final String TEST = "module-02-words/src/test/java/tiny/WordsTest.java";
  private static final String EQUIVALENTS = "solutions/module-02-words/equivalent-mutants.toml";

  private CourseFixture course;

  @BeforeEach
  void createCourse(@TempDir Path directory) throws IOException {
    course = CourseFixture.createIn(directory);
  }

  @Test
  void reportsSurvivorsUntilTheyAreKilledOrRecorded() throws IOException {
    // Dropping the assignment does not compile. The only check has two numbers.
    course.writeMethodBody(
        SOLUTION, "int count; count = numbers.length; return Math.min(count, 2);");
    String output = runMutants().assertChecksFailed();
    assertThat(output)
        .contains(
            "1 mutant: 0 killed, 0 equivalent, 1 survived",
            SOLUTION + ":4",
            "replace `2` with `3`");

    String entry = output.lines().filter(line -> line.startsWith("      ")).collect(joining("\n"));
    course.writeFile(EQUIVALENTS, entry);
    assertThat(runMutants().assertError()).contains(EQUIVALENTS, "'reason' is empty");
    course.writeFile(EQUIVALENTS, entry.replace("\"\"", "\"The limit is unspecified.\""));
    assertThat(runMutants().assertSuccess())
        .contains("0 killed, 1 equivalent, 0 survived", "from the cache: 1");

    course.writeFile(
        "solutions/module-02-words/src/hidden/java/tiny/WordsHiddenTest.java",
        course.readFile(TEST).replace("WordsTest", "WordsHiddenTest").replace("7, 7", "7, 7, 7"));
    assertThat(runMutants().assertChecksFailed())
        .contains("1 killed", "because tiny.WordsHiddenTest#step1 kills its mutant");

    course.writeMethodBody(SOLUTION, "return 2;");
    course.writeFile(EQUIVALENTS, course.readFile(EQUIVALENTS).replace("`2`", "`9`"));
    assertThat(runMutants().assertChecksFailed()).contains("because it matches no mutant", "`9`");
  }

  @Test
  void keepsACachedKillUntilCodeThatItsCheckUsesChanges() throws IOException {
    course.writeMethodBody(SOLUTION, "return 2;");
    String test =
        """
        package tiny;
        @lockstep.checks.Exercise
        class WordsTest {
          static final int MAX_COUNT = 2;
          @lockstep.checks.Check(step = 1, name = "counts")
          void counts() { assertCount(); }
          void assertCount() { assert Words.of() <= MAX_COUNT; }
          // More checks.
        }
        """;
    course.writeFile(TEST, test);
    assertThat(runMutants().assertSuccess()).contains("1 killed", "from the cache: 0");

    course.writeFile(
        TEST,
        test.replace(
            "// More checks.",
            "@lockstep.checks.Check(step = 1, name = \"positive\") void positive() { assert Words.of() > 0; }"));
    assertThat(runMutants().assertSuccess()).contains("1 killed", "from the cache: 1");

    course.writeFile(TEST, test.replace("MAX_COUNT = 2", "MAX_COUNT = 3"));
    assertThat(runMutants().assertChecksFailed()).contains("1 survived", "from the cache: 0");
  }

  @Test
  void killsAMutantWithAnInfiniteLoop() throws IOException {
    course.writeMethodBody(
        SOLUTION, "int count = 0; while (count < numbers.length) { count++; } return count;");

    assertThat(runMutants().assertChecksFailed())
        .contains("3 mutants: 2 killed", "Killed by a time limit: 1.");
  }

  @Test
  void runsNoMutantsIfTheSolutionFails() throws IOException {
    course.writeMethodBody(SOLUTION, "return 5;");

    assertThat(runMutants().assertChecksFailed())
        .contains("The solution does not pass", "0 mutants");
  }

  private CommandResult runMutants() {
    return course.run("verify", "2.1", "--mutate");
  }
}
