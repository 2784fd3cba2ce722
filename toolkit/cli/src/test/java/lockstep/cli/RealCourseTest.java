package lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import org.junit.jupiter.api.Test;

/** Checks the files of the course in this repository. */
class RealCourseTest {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  @Test
  void workingFilesEqualStarters() {
    assertThat(Course.load(ROOT).modules())
        .flatMap(CourseModule::getExerciseFiles)
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file.workingCopy()).hasSameTextualContentAs(file.starter()));
  }
}
