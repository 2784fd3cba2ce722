package lockstep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import lockstep.cli.progress.ExerciseProgress;
import lockstep.cli.progress.ProgressStore;
import lockstep.course.Course;
import lockstep.race.db.DatabaseServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads the progress that release 1.0 stored for checks on PostgreSQL. */
class Release1ServerProgressIT {
  @Test
  void readsPassedStepsSeparatelyFromThoseOnH2(@TempDir Path directory) throws IOException {
    Course course = Course.load(Release1Fixtures.createStudentCopy(directory));
    DatabaseServer postgresql =
        DatabaseServer.connect(Objects.requireNonNull(System.getenv("LOCKSTEP_POSTGRESQL_URL")));

    assertThat(new ProgressStore(course, postgresql).getProgress(course.selectExercises("3.1,3.2")))
        .extracting(ExerciseProgress::passedSteps)
        .containsExactly(Set.of(), Set.of(1, 2));
  }
}
