package lockstep.integration;

import static lockstep.integration.CommandLineRunner.INSTRUCTOR;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Grades the solutions of release 1.0 with the current public and hidden checks. */
class Release1SubmissionIT {
  @Test
  void solutionsOfEveryModuleEarnFullPoints(@TempDir Path outputDirectory) throws IOException {
    Path pack = Release1Fixtures.DIRECTORY.resolve("solutions-pack.zip");

    INSTRUCTOR.assertSucceeds("grade", pack, "--only", "01,02,03,04,05", "--out", outputDirectory);

    assertThat(Files.readAllLines(outputDirectory.resolve("marks.csv")))
        .hasSize(2)
        .last()
        .asString()
        .startsWith("solutions-pack,,graded,151,151,");
  }
}
