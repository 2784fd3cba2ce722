package lockstep.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lockstep.course.Course;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.ShopCourseFixture;
import lockstep.grader.execution.Assignment;
import lockstep.grader.model.SubmissionTiming;
import lockstep.grader.store.StoredSubmission;
import lockstep.grader.submission.StudentIdentity;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdenticalCodeFinderTest {
  private static final String LONG_STATEMENTS =
      "name = name.strip().concat(\"\").trim(); ".repeat(8);

  @TempDir private Path tempDirectory;
  private ShopCourseFixture shop;
  private final List<StoredSubmission> submissions = new ArrayList<>();

  @BeforeEach
  void copyCourse() throws IOException {
    shop = ShopCourseFixture.copyInto(tempDirectory);
  }

  @Test
  void matchesIgnoreCommentsLayoutAndImportsButNotOtherTokens() throws IOException {
    String solution = shop.readSolution("Label").replace("return", LONG_STATEMENTS + "return");
    ShopCourseFixture.writeFile(
        shop.root().resolve("solutions/" + ShopCourseFixture.SOURCE_DIRECTORY + "Label.java"),
        solution);
    addSubmission(
        "copy",
        null,
        solution.replace("; ", "; // mine\n\t").replace("shop;", "shop; import java.util.*;"));
    addSubmission("first", null, solution.replace("trim", "intern"));
    addSubmission("second", null, solution.replace("trim", "/* own */ intern"));
    addSubmission("own", null, solution.replace("\"\"", "\" \""));

    assertThat(findIdenticalCode())
        .containsExactly(
            new IdenticalCodeFinder.IdenticalCode("1.3", true, List.of("copy")),
            new IdenticalCodeFinder.IdenticalCode("1.3", false, List.of("first", "second")));
  }

  @Test
  void startersSmallChangesAndGroupMembersDoNotMatch() {
    for (String id : List.of("a", "b")) {
      addSubmission("starter-" + id, null, shop.readStarter("Label"));
      addSubmission("small-" + id, null, shop.readSolution("Label"));
      addSubmission(
          "member-" + id,
          "Team 7",
          shop.readSolution("Label").replace("return", LONG_STATEMENTS + "return"));
    }

    assertThat(findIdenticalCode()).isEmpty();
  }

  private void addSubmission(String id, String group, String text) {
    var source =
        new PreparedSubmission.SubmittedSource(
            "module-01-shop", "src/main/java/course/shop/Label.java", "", "", text);
    submissions.add(
        StoredSubmission.ofSources(
            new StudentIdentity(id, null, null, null).withStudent(id, null, group),
            "",
            SubmissionTiming.UNKNOWN,
            new PreparedSubmission(List.of(source), List.of(), List.of())));
  }

  private List<IdenticalCodeFinder.IdenticalCode> findIdenticalCode() {
    Course course = shop.loadCourse();
    return IdenticalCodeFinder.findIdenticalCode(
        new Assignment(course, course.selectExercises("1")), submissions);
  }
}
