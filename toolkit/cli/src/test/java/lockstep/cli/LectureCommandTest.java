package lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LectureCommandTest {
  private CourseFixture course;

  @BeforeEach
  void writeCourse(@TempDir Path directory) throws IOException {
    course = CourseFixture.createIn(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lecture 07                     | There is no module '07'
          lecture 01 --live 2.1          | Exercise 2.1 belongs to module-02-words
          lecture 01 --live 1.1 --solved | not both
          lecture 01                     | has no web application
          """)
  void reportsWhyLectureServerCannotStart(String command, String expectedMessage) {
    assertThat(course.run((Object[]) command.split(" ")).assertError()).contains(expectedMessage);
  }

  @Test
  void rejectsSolvedOptionWithoutSolutions() throws IOException {
    Files.move(course.root.resolve("solutions"), course.root.resolve("elsewhere"));

    assertThat(course.run("lecture", "01", "--solved").assertError()).contains("Omit --solved");
  }
}
