package lockstep.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Provides an instructor's course, and the location of a student's copy that does not exist yet.
 */
abstract class HandoutTestBase {
  @TempDir Path directory;
  CourseFixture course;
  CourseFixture student;

  @BeforeEach
  void writeCourse() throws IOException {
    course = CourseFixture.createIn(directory.resolve("course"));
    student = new CourseFixture(directory.resolve("week 1"));
  }
}
