package lockstep.grader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that start without stored grades. */
class FirstRunTest {
  @TempDir private Path tempDirectory;
  private ShopCourseFixture shop;
  private Path input;

  @BeforeEach
  void createClass() throws IOException {
    shop = ShopCourseFixture.copyInto(tempDirectory);
    input = tempDirectory.resolve("class");
    ShopCourseFixture.writeFile(input.resolve("ada/Prices.java"), shop.readSolution("Prices"));
    ShopCourseFixture.writeFile(
        input.resolve("bo/Prices.java"), shop.readStarter("Prices") + "// mine");
  }

  @Test
  void missingSelectionNamesTheAttemptedModule() {
    GradingRequest request = GradingRequest.of(input, tempDirectory.resolve("out"), List.of());

    assertThatThrownBy(() -> shop.gradeClass(request))
        .hasMessageContainingAll("01: 1, 02: 0", "pass --only 01.", "--only 01,02");
    assertThat(tempDirectory.resolve("out/marks.csv")).doesNotExist();
  }

  @Test
  void codeThatCompilesOnlyWithEditedGivenClassNeedsReview() throws Exception {
    Path editedInput = tempDirectory.resolve("edited");
    for (String name : List.of("needs", "spare")) {
      ShopCourseFixture.writeFile(
          editedInput.resolve(name + "/Item.java"),
          "package course.shop; public record Item(int price, int count) {"
              + " int sum() { return price * count; } }");
    }
    String solution = shop.readSolution("Prices");
    ShopCourseFixture.writeFile(
        editedInput.resolve("needs/Prices.java"),
        solution.replace("return item.price() * item.count();", "return item.sum();"));
    ShopCourseFixture.writeFile(editedInput.resolve("spare/Prices.java"), solution);

    shop.gradeClass(shop.createRequest(editedInput, tempDirectory.resolve("grades"), "1.1,1.3"));

    assertThat(tempDirectory.resolve("grades/marks.csv"))
        .content()
        .contains("needs,,needs-review,,6", "spare,,graded,5,6");
  }

  @Test
  void rejectsOutputDirectoryWithFilesThatGraderDidNotWrite() throws IOException {
    ShopCourseFixture.writeFile(tempDirectory.resolve("term/marks.csv"), "mine");

    assertThatThrownBy(
            () -> shop.gradeClass(shop.createRequest(input, tempDirectory.resolve("term"), "1")))
        .hasMessageContaining("grade did not write it");
    assertThat(tempDirectory.resolve("term/marks.csv")).hasContent("mine");
  }

  @Test
  void lockedCsvStopsRunBeforeGradingAndIsNamed() throws Exception {
    GradingRequest request = shop.createRequest(input, tempDirectory.resolve("out"), "1.1");
    Path file = tempDirectory.resolve("out/marks.csv");
    ShopCourseFixture.writeFile(file, "id");
    ShopCourseFixture.writeFile(file.resolveSibling(".lockstep-grading"), "");
    List<Integer> progressCounts = new ArrayList<>();
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.lock();

      assertThatThrownBy(
              () ->
                  GradingRun.gradeClass(
                      shop.loadCourse(),
                      request,
                      (completed, retries, total) -> progressCounts.add(completed)))
          .hasMessageStartingWith(
              file + " cannot be replaced. If it is open in a program such as Excel");
    }
    assertThat(progressCounts).isEmpty();
  }
}
