package lockstep.authoring.verify;

import static lockstep.authoring.ShopCourse.SHOP;
import static lockstep.authoring.ShopCourse.SHOP_SOLUTIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lockstep.authoring.ShopCourse;
import lockstep.course.Course;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CourseVerifierTest {
  private static final String MAIN = "src/main/java/course/shop/";

  private ShopCourse fixture;

  @BeforeEach
  void copyCourse(@TempDir Path directory) throws IOException {
    fixture = ShopCourse.copyTo(directory);
  }

  @Test
  void acceptsValidCourseWithModifiedWorkingFilesAndOffsetPatches() throws Exception {
    fixture.writeFile(SHOP + MAIN + "Prices.java", "invalid Java");
    fixture.replaceInFile(
        SHOP_SOLUTIONS + MAIN + "Prices.java", "public class", "\n\n\n\npublic class");
    fixture.replaceInFile(SHOP_SOLUTIONS + "mistakes/1.2/subtracts.patch", "@@ -10", "@@ -40");

    assertThat(verifyExercises("1,2"))
        .extracting(
            report -> report.exercise().id(),
            VerificationReport::mistakeCount,
            VerificationReport::alternativeCount,
            VerificationReport::problems)
        .containsExactly(
            tuple("1.1", 3, 1, List.of()),
            tuple("1.2", 3, 0, List.of()),
            tuple("1.3", 3, 0, List.of()),
            tuple("2.1", 3, 0, List.of()));
    assertThat(fixture.root().resolve(SHOP + MAIN + "Prices.java")).hasContent("invalid Java");
  }

  @Test
  void reportsEveryProblemOfAnInvalidCourse() throws Exception {
    corruptPricesExercise();
    fixture.replaceInFile(SHOP + "exercises.toml", "needs = [\"1.1\"]", "needs = []");
    fixture.replaceInFile(
        SHOP + "exercises.toml", "LabelTest\"\nneeds = []", "LabelTest\"\nneeds = [\"1.2\"]");
    fixture.replaceInFile(
        SHOP + "exercises.toml", "points = 4\nhints = [\"A question?\", ", "points = 4\nhints = [");
    Files.delete(fixture.root().resolve(SHOP_SOLUTIONS + "mistakes/1.2/subtracts.patch"));
    fixture.replaceInFile(
        SHOP_SOLUTIONS + "mistakes/1.2/overwrites.patch", "Till.java", "Item.java");
    fixture.replaceInFile(
        SHOP_SOLUTIONS + "mistakes/1.2/reads-first.patch", "+    int cash", "+    cash");
    String labelTest = SHOP + "src/test/java/course/shop/LabelTest.java";
    fixture.replaceInFile(labelTest, "step = 1", "step = 2");
    fixture.replaceInFile(
        labelTest, "LabelTest {", "LabelTest { @org.junit.jupiter.api.Test void plain() {}");
    fixture.replaceInFile(SHOP_SOLUTIONS + MAIN + "Label.java", "toUpperCase", "trim");

    List<VerificationReport> reports = verifyExercises("1");

    assertProblems(
        reports.get(0),
        "The solution of course.shop.Prices has the constant OFF, which must be private",
        "The starter passes step 1",
        "exact.patch fails 'another item has another total'",
        "adds.patch is not caught by 'a low price stays'. These checks catch it:\n  the total is",
        "boundary.patch does not apply",
        "fitted.patch names 'a typo', but no check has that name",
        "mistakes/1.9/lost.patch is not at <exercise id>/<name>.patch");
    assertProblems(
        reports.get(1),
        "Step 1 has 2 hints",
        "Found 2 mistake patches",
        "The solution uses the code of 1.1",
        "'needs' is incomplete: with the starters of 1.1",
        "Item.java, which does not belong to exercise 1.2",
        "reads-first.patch cannot be built");
    assertProblems(
        reports.get(2),
        "LabelTest.plain must be annotated with @Check",
        "is in step 2, which exercises.toml does not define",
        "Step 1 has no check",
        "'needs' lists 1.2, but neither the solution nor the checks",
        "The solution fails 'the label shows the name'");
  }

  @Test
  void reportsMissingSolutionFile() throws Exception {
    Files.delete(fixture.root().resolve(SHOP_SOLUTIONS + MAIN + "Till.java"));

    assertProblems(
        verifyExercises("1.2").getFirst(), SHOP_SOLUTIONS + MAIN + "Till.java is missing");
  }

  @Test
  void incompleteSearchNeitherAcceptsAnAlternativeNorCatchesAMistake() throws Exception {
    setScheduleLimit(20);
    String patch =
        """
        Is correct, but has more schedules than the limit.
        Caught-by: two sales at once both count

        --- a/src/main/java/course/shop/Till.java
        +++ b/src/main/java/course/shop/Till.java
        @@ -10,1 +10,2 @@
             int total = new Prices().total(item);
        +    for (int i = 0; i < 5; i++) sql.update("UPDATE till SET cash = cash + 0");
        """;
    fixture.writeFile(SHOP_SOLUTIONS + "alternatives/1.2/long.patch", patch);
    fixture.writeFile(SHOP_SOLUTIONS + "mistakes/1.2/long.patch", patch);

    assertProblems(
        verifyExercises("1.2").getFirst(),
        "alternatives/1.2/long.patch has an incomplete search in 'two sales at once both count'",
        "mistakes/1.2/long.patch has an incomplete search in 'two sales at once both count'");
  }

  @Test
  void reportsIncompleteSearchOfStarterAndSolution() throws Exception {
    setScheduleLimit(1);

    fixture.writeFile(
        SHOP + ".starters/" + MAIN + "Till.java",
        Files.readString(fixture.root().resolve(SHOP_SOLUTIONS + MAIN + "Till.java")));

    assertProblems(
        verifyExercises("1.2").getFirst(),
        "prerequisites, the starter has an incomplete search",
        "The solution has an incomplete search in 'two sales at once both count'");
  }

  private void setScheduleLimit(int maxSchedules) throws IOException {
    fixture.replaceInFile(
        SHOP + "src/test/java/course/shop/TillTest.java",
        "race.check(",
        "race.budget(" + maxSchedules + ", 200); race.check(");
  }

  private void corruptPricesExercise() throws IOException {
    fixture.replaceInFile(
        SHOP_SOLUTIONS + MAIN + "Prices.java", "Prices {", "Prices { static final int OFF = 10;");
    fixture.replaceInFile(SHOP + ".starters/" + MAIN + "Prices.java", "return 0", "return 21");
    String mistakes = SHOP_SOLUTIONS + "mistakes/";
    fixture.replaceInFile(
        mistakes + "1.1/adds.patch", "the total is price times count", "a low price stays");
    fixture.replaceInFile(mistakes + "1.1/boundary.patch", "-    return price", "-    return cost");
    fixture.replaceInFile(
        mistakes + "1.1/fitted.patch", "another item has another total", "a typo");
    fixture.writeFile(mistakes + "1.9/lost.patch", "");
    fixture.replaceInFile(
        SHOP_SOLUTIONS + "alternatives/1.1/exact.patch",
        "multiplyExact(item.price()",
        "multiplyExact(7");
  }

  private List<VerificationReport> verifyExercises(String selection) throws InterruptedException {
    Course course = Course.load(fixture.root());
    List<VerificationReport> streamedReports = new ArrayList<>();
    List<VerificationReport> reports =
        new CourseVerifier(course).verify(course.selectExercises(selection), streamedReports::add);
    assertThat(streamedReports).isEqualTo(reports);
    return reports;
  }

  private static void assertProblems(VerificationReport report, String... expected) {
    assertThat(report.problems()).hasSameSizeAs(expected);
    for (int i = 0; i < expected.length; i++) {
      assertThat(report.problems().get(i)).contains(expected[i]);
    }
  }
}
