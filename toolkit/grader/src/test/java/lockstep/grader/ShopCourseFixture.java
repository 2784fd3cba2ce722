package lockstep.grader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import lockstep.course.Course;
import lockstep.io.AtomicFileWriter;
import lockstep.io.TextFiles;
import org.apache.commons.io.file.PathUtils;

/**
 * A copy of the runner's fixture course. Prices (1.1) has steps of 2 and 3 points and a hidden
 * test. Till (1.2, 4 points) depends on it. Exercises 1.3 (1 point) and 2.1 (5 points) each have a
 * class named Label.
 */
public record ShopCourseFixture(Path root) {
  public static final String SOURCE_DIRECTORY = "module-01-shop/src/main/java/course/shop/";

  public static ShopCourseFixture copyInto(Path directory) throws IOException {
    Path root = Files.createDirectories(directory.resolve("my course"));
    PathUtils.copyDirectory(
        Path.of("../runner/src/test/course").toAbsolutePath().normalize(), root);
    return new ShopCourseFixture(root);
  }

  public static void writeFile(Path file, String text) throws IOException {
    AtomicFileWriter.write(file, text.getBytes(UTF_8));
  }

  public Course loadCourse() {
    return Course.load(root);
  }

  public String readSolution(String className) {
    return TextFiles.read(root.resolve("solutions/" + SOURCE_DIRECTORY + className + ".java"));
  }

  public String readStarter(String className) {
    return TextFiles.read(root.resolve(SOURCE_DIRECTORY + className + ".java"));
  }

  public GradingRequest createRequest(Path input, Path outputDirectory, String selection) {
    return GradingRequest.of(input, outputDirectory, loadCourse().selectExercises(selection));
  }

  public GradingSummary gradeClass(GradingRequest request)
      throws IOException, InterruptedException {
    return GradingRun.gradeClass(
        loadCourse(), request, (completedCount, retryCount, totalCount) -> {});
  }

  /**
   * Adds a hidden check to exercise 1.3. Unlike student code, {@code statements} may use any API.
   */
  public void addHiddenCheck(String statements) throws IOException {
    writeHiddenTest(
        """
        package course.shop;
        import static org.assertj.core.api.Assertions.*;
        @lockstep.checks.Exercise
        class LabelHiddenTest {
          // JUnit caches the type of an annotation, which must not keep the module loaded.
          @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
          @interface Probe {}

          @Probe
          @lockstep.checks.Check(step = 1, name = "the probe")
          void runProbe() throws Exception { %s }
        }
        """
            .formatted(statements));
  }

  /** Writes {@code source} as the hidden test class of exercise 1.3. */
  public void writeHiddenTest(String source) throws IOException {
    writeFile(
        root.resolve("solutions/module-01-shop/src/hidden/java/course/shop/LabelHiddenTest.java"),
        source);
  }
}
