package lockstep.grader.gradescope;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import lockstep.authoring.verify.SolutionPatch;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.ModuleSources;
import lockstep.grader.GradingRequest;
import lockstep.grader.GradingRun;
import lockstep.grader.ShopCourseFixture;
import lockstep.grader.execution.Assignment;
import lockstep.grader.model.StudentGrade;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requires Linux, unzip, and root or sudo. */
class GradescopeIT {
  @TempDir private Path tempDirectory;

  @Test
  void module03ScoresMatchGradeCommandWithin768Megabytes() throws Exception {
    Course course = Course.load(Path.of("../.."));
    Assignment assignment = new Assignment(course, course.selectExercises("03"));
    Path submissionDirectory = tempDirectory.resolve("class/ada");
    ExerciseDefinition lastExercise = assignment.getExercises().getLast();
    ModuleSources sources =
        SolutionPatch.loadMistakes(course.getModuleOf(lastExercise), course.getExercise("3.1"))
            .getFirst()
            .applyTo(assignment.getSolutionSources(lastExercise));
    for (ExerciseFile file : course.getModuleOf(lastExercise).getExerciseFiles()) {
      ShopCourseFixture.writeFile(
          submissionDirectory.resolve(file.path()), sources.texts().get(file.path()));
    }
    String heapExhaustingCode =
        "static { var all = new java.util.ArrayList<long[]>(); while (all.add(new long[9999])) {} }"
            + " }";
    Path heapExhaustingFile = submissionDirectory.resolve(lastExercise.getPaths().getFirst());
    ShopCourseFixture.writeFile(
        heapExhaustingFile,
        Files.readString(heapExhaustingFile).replaceFirst("}\\s*$", heapExhaustingCode));
    StudentGrade grade =
        GradingRun.gradeClass(
                course,
                GradingRequest.of(
                    submissionDirectory.getParent(),
                    tempDirectory.resolve("out"),
                    assignment.getExercises()),
                (completedCount, retryCount, totalCount) -> {})
            .grades()
            .grades()
            .getFirst();

    JsonNode results =
        GradescopeSimulator.buildImage(assignment, tempDirectory)
            .gradeSubmission(submissionDirectory);

    Map<String, BigDecimal> points = new HashMap<>();
    for (JsonNode test : results.get("tests")) {
      if (test.has("score")) {
        points.merge(
            test.get("tags").get(0).asText(), test.get("score").decimalValue(), BigDecimal::add);
      }
    }
    assertThat(points).isEqualTo(grade.exercisePoints());
    assertThat(results.get("score").asInt())
        .isEqualTo(grade.points().intValue())
        .isBetween(1, assignment.getMaxPoints() - lastExercise.getMaxPoints() - 1);
    assertThat(results.toString()).contains("ran out of memory");
  }

  @Test
  void bundleContainsModuleLibrariesAndIgnoresSubmittedConfiguration() throws Exception {
    Course course = Course.load(Path.of("../.."));
    Assignment assignment = new Assignment(course, course.selectExercises("6.1"));
    Path submission = tempDirectory.resolve("ada");
    Path module = submission.resolve(course.getModule("6").name());
    for (ExerciseFile file : course.getExercise("6.1").files()) {
      ShopCourseFixture.writeFile(module.resolve(file.path()), Files.readString(file.solution()));
    }
    // Hibernate or Spring would fail to start if it read one of these.
    for (String name :
        List.of(
            "hibernate.properties",
            "spring.properties",
            "META-INF/orm.xml",
            "META-INF/persistence.xml",
            "META-INF/spring.factories",
            "META-INF/services/org.hibernate.integrator.spi.Integrator")) {
      ShopCourseFixture.writeFile(module.resolve("src/main/resources/" + name), "\\u invalid");
    }
    ShopCourseFixture.writeFile(module.resolve("pom.xml"), "<dependency>invalid</dependency>");

    GradescopeSimulator simulator = GradescopeSimulator.buildImage(assignment, tempDirectory);
    JsonNode results = simulator.gradeSubmission(submission);

    assertThat(results.get("score").asInt())
        .as(results.toString())
        .isEqualTo(assignment.getMaxPoints());
    try (ZipFile bundle = new ZipFile(tempDirectory.resolve("autograder.zip").toFile())) {
      assertThat(bundle.stream().map(ZipEntry::getName))
          .containsAll(
              assignment.resolveLibraryJars().stream().map(course::toRelativePath).toList());
    }
  }

  @Test
  void runsAsNobodyDefersHiddenChecksAndAlwaysWritesResults() throws Exception {
    ShopCourseFixture shop = ShopCourseFixture.copyInto(tempDirectory);
    shop.addHiddenCheck(
        """
        assertThat(System.getProperty("user.name")).isEqualTo("nobody");
        for (String file : java.util.List.of("source/solutions", "source/.lockstep/cache/classes", "results", "submission")) {
          java.io.File secret = new java.io.File("%s/autograder/" + file);
          assertThat(secret.canRead() || secret.canWrite() || secret.canExecute()).as(file).isFalse();
        }
        """
            .formatted(tempDirectory));
    GradescopeSimulator simulator =
        GradescopeSimulator.buildImage(
            new Assignment(shop.loadCourse(), shop.loadCourse().selectExercises("1")),
            tempDirectory);
    Path submissionDirectory = tempDirectory.resolve("ada");
    ShopCourseFixture.writeFile(
        submissionDirectory.resolve("Label.java"), shop.readSolution("Label"));
    ShopCourseFixture.writeFile(
        submissionDirectory.resolve("Prices.java"),
        shop.readSolution("Prices").replace("item.price() * item.count()", "21"));

    JsonNode overfittedResults = simulator.gradeSubmission(submissionDirectory);

    assertThat(overfittedResults.get("score").asInt()).isEqualTo(4);
    assertThat(overfittedResults.toString())
        .contains("FAILED   another item has another total")
        .doesNotContain("8642");
    assertThat(overfittedResults.get("tests"))
        .filteredOn(test -> test.get("visibility").asText().equals("visible"))
        .noneMatch(test -> test.has("score") || test.toString().contains("another item"))
        .extracting(test -> test.get("status").asText())
        .containsExactly("passed", "passed", "failed", "passed");
    ShopCourseFixture.writeFile(submissionDirectory.resolve("work.zip"), "not a zip");
    assertThat(simulator.gradeSubmission(submissionDirectory).get("output").asText())
        .contains("NOT MARKED", "work.zip cannot be read");
    simulator.runAsRoot("rm source/lib/*");
    assertThat(simulator.gradeSubmission(submissionDirectory).get("output").asText())
        .contains("NOT MARKED", "The autograder failed");
  }
}
