package lockstep.cli;

import static lockstep.cli.RealCourseTest.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands on the whole course in this repository, which takes minutes. */
class RealCourseIT {
  @Test
  void everyExerciseVerifies() {
    assertThat(CommandResult.runCommand(ROOT, "verify").assertSuccess()).contains("verified");
  }

  @Test
  void eachModuleCanBeHandedOutAlone(@TempDir Path directory) {
    for (CourseModule module : Course.load(ROOT).modules()) {
      Path outputDirectory = directory.resolve(module.name());
      CommandResult.runCommand(ROOT, "handout", module.name(), "--out", outputDirectory)
          .assertSuccess();

      assertThat(Course.load(outputDirectory).modules().getFirst())
          .usingRecursiveComparison()
          .ignoringFieldsOfTypes(ROOT.getClass())
          .ignoringFields("exercises.hiddenTestClassName")
          .isEqualTo(module);
    }
  }
}
