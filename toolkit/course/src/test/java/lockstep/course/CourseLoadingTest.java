package lockstep.course;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import lockstep.io.LockstepException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CourseLoadingTest {
  private static final String SHOP = "module-01-shop/";
  private static final String SHOP_SOLUTIONS = "solutions/" + SHOP;
  private static final String MANIFEST = SHOP + "exercises.toml";
  private static final String EXERCISE_TEMPLATE =
      """
      [[exercise]]
      id = "%1$s"
      title = "%2$s"
      files = ["src/main/java/course/shop/%2$s.java"]
      test = "course.shop.%2$sTest"
      needs = %3$s
      """;
  private static final String STEP_TEMPLATE =
      """
      [[exercise.step]]
      title = "Step"
      points = %d
      """;

  @TempDir Path root;

  @BeforeEach
  void createCourse() throws IOException {
    writeFile(
        MANIFEST,
        "title = \"Shop\"\n"
            + formatExercise("1.1", "Prices", "[]", 2, 3)
            + formatExercise("1.2", "Till", "[\"1.1\"]", 4)
            + formatExercise("1.3", "Label", "[]", 1));
    writeFile(SHOP + "src/main/java/course/shop/Till.java", "class Till {\n}\n");
    writeFile(
        "module-02-sign/exercises.toml",
        "title = \"Sign\"\n" + formatExercise("2.1", "Label", "[]", 5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1.2               | 1.2
      01.2              | 1.2
      02                | 2.1
      2, 1.3,1.3        | 1.3 2.1
      module-01-shop/   | 1.1 1.2 1.3
      """)
  void selectionIsSortedInCourseOrder(String selection, String ids) {
    assertThat(loadCourse().selectExercises(selection))
        .extracting(ExerciseDefinition::id)
        .containsExactly(ids.split(" "));
  }

  @Test
  void unknownIdErrorListsValidIds() {
    assertThatThrownBy(() -> loadCourse().selectExercises("1.1,1.9"))
        .hasMessage("There is no exercise '1.9'. The course has 1.1 to 1.3, 2.1.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      title = "Shop"  | title = Shop    | line 1: this is not valid TOML
      title = "Till"  | titel = "Till"  | exercise 1.2: unknown key 'titel'
      points = 3      | points = 1.5    | exercise 1.1, step 2: 'points' must be an integer
      points = 3      | points = -3     | cannot be negative
      id = "1.3"      | id = 1.3        | 'id' must be a quoted string
      id = "1.3"      | id = "1.2"      | two exercises have this id
      id = "1.3"      | id = "2.3"      | the id must be the module's number
      ["1.1"]         | ["1.3"]         | not an earlier exercise
      Till.java       | Prices.java     | already belongs to exercise 1.1
      shop/Till.java  | ../../Till.java | is not a Java file under
      """)
  void invalidManifestErrorNamesFileAndCause(String target, String replacement, String cause)
      throws IOException {
    replaceInFile(MANIFEST, target, replacement);

    assertThatThrownBy(this::loadCourse)
        .isInstanceOf(LockstepException.class)
        .hasMessageContainingAll(MANIFEST, cause);
  }

  @Test
  void byteOrderMarkAndCrlfAreNormalized() throws IOException {
    ModuleSources clean = ModuleSources.readWorkingTree(loadCourse().getModule("1"));
    replaceInFile(MANIFEST, "title = \"Shop\"", "\uFEFFtitle = \"Shop\"");
    replaceInFile(MANIFEST, "\n", "\r\n");
    replaceInFile(SHOP + "src/main/java/course/shop/Till.java", "\n", "\r\n");
    writeFile(SHOP + "src/main/java/course/shop/._Till.java", "not Java");

    assertThat(ModuleSources.readWorkingTree(loadCourse().getModule("1"))).isEqualTo(clean);
  }

  @Test
  void pointsFileOverridesManifestPoints() throws IOException {
    writeFile(SHOP_SOLUTIONS + "points.toml", "\"1.1\" = [7, 0]");
    assertThat(loadCourse().getExercises())
        .extracting(ExerciseDefinition::getMaxPoints)
        .containsExactly(7, 4, 1, 5);

    writeFile(SHOP_SOLUTIONS + "points.toml", "\"1.1\" = [7]");
    assertThatThrownBy(this::loadCourse)
        .hasMessageContainingAll("points.toml", "each of its 2 steps");

    writeFile(SHOP_SOLUTIONS + "points.toml", "1.1 = [7, 0]");
    assertThatThrownBy(this::loadCourse).hasMessageContaining("Write each id in quotes");
  }

  @Test
  void moduleDirectoryWithInvalidNameIsRejected() throws IOException {
    Path renamed = Files.move(root.resolve(SHOP), root.resolve("shop"));

    assertThatThrownBy(() -> ManifestParser.parse(renamed))
        .isInstanceOf(LockstepException.class)
        .hasMessageContainingAll(renamed.toString(), "module-NN-name");
  }

  private Course loadCourse() {
    return Course.load(root);
  }

  private static String formatExercise(String id, String className, String needs, int... points) {
    StringBuilder text = new StringBuilder(EXERCISE_TEMPLATE.formatted(id, className, needs));
    for (int stepPoints : points) {
      text.append(STEP_TEMPLATE.formatted(stepPoints));
    }
    return text.toString();
  }

  private void writeFile(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }

  private void replaceInFile(String path, String target, String replacement) throws IOException {
    String text = Files.readString(root.resolve(path));
    assertThat(text).contains(target);
    writeFile(path, text.replace(target, replacement));
  }
}
