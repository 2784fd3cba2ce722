package lockstep.integration;

import static lockstep.integration.Release1Fixtures.ADDRESS_RDG;
import static lockstep.integration.Release1Fixtures.RETRY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import lockstep.cli.progress.ExerciseProgress;
import lockstep.cli.progress.ProgressStore;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.backup.BackupRecord;
import lockstep.course.backup.BackupStore;
import lockstep.course.backup.ContentDigest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads a {@code .lockstep} directory written by release 1.0. */
class Release1StateTest {
  private static final String MANUAL_DIGEST =
      "d7f1a188345ac0b2f3200edd731eefeb7360596ec565fe8ad90fc2d640c4d51c";
  private static final String ADDRESS_STARTER_DIGEST =
      "c9fea24cd23c89aa01eba8e071e764d742bccf0b5321f1f33226964aca8a9bfe";
  private static final String ADDRESS_EDITED_DIGEST =
      "44d3f1f690b632fc677c5bde6afcbc4bfd7dfc671d4a74fc64e8bd5d7855845e";
  private static final String RETRY_STARTER_DIGEST =
      "6895eb00f2ab745588ce331926d405b55ee9f2652f3e046f3d46887310503de6";
  private static final String RETRY_EDITED_DIGEST =
      "1baadf1a72f315470370593292f02554c1a7a816a9e9141bb8c0c837943db534";

  private Path root;
  private Course course;
  private CommandLineRunner student;

  @BeforeEach
  void createStudentCopy(@TempDir Path directory) throws IOException {
    root = Release1Fixtures.createStudentCopy(directory);
    course = Course.load(root);
    student = new CommandLineRunner(root);
  }

  @Test
  void readsPassedSteps() throws IOException {
    List<ExerciseDefinition> exercises = course.selectExercises("3.1,3.2,3.3");

    // Passed steps are out of date, because another version of the toolkit checked them.
    assertThat(new ProgressStore(course).getProgress(exercises))
        .extracting(ExerciseProgress::passedSteps, ExerciseProgress::upToDate)
        .containsExactly(
            tuple(Set.of(1, 2, 4), false), tuple(Set.of(1, 2), false), tuple(Set.of(), true));
  }

  @Test
  void continuesHintsAtTheStoredStepAndCount() {
    assertThat(student.assertSucceeds("hint", "3.1")).contains("Step 3", "Hint 3 of 3");
    assertThat(student.assertSucceeds("hint", "3.1", "--step", 1))
        .contains("Hint 2 of 3")
        .doesNotContain("Hint 3 of 3");
  }

  @Test
  void readsEveryValueOfEveryBackup() throws IOException {
    Instant time = Instant.ofEpochSecond(1799407396);

    assertThat(new BackupStore(root).listBackups())
        .containsExactly(
            new BackupRecord(
                1,
                "update week3.zip",
                time.minusSeconds(1),
                0,
                true,
                createEntries("docs/student.md", ContentDigest.ABSENT, MANUAL_DIGEST)),
            new BackupRecord(
                2,
                "reset 3.2",
                time,
                0,
                true,
                createEntries(ADDRESS_RDG, ADDRESS_EDITED_DIGEST, ADDRESS_STARTER_DIGEST)),
            new BackupRecord(
                3,
                "undo 2",
                time,
                2,
                false,
                createEntries(ADDRESS_RDG, ADDRESS_STARTER_DIGEST, ADDRESS_EDITED_DIGEST)),
            new BackupRecord(
                4,
                "reset 3.8",
                time,
                0,
                true,
                createEntries(RETRY, RETRY_EDITED_DIGEST, RETRY_STARTER_DIGEST)));
  }

  @Test
  void undoRestoresEveryBackup() throws IOException {
    student.assertSucceeds("undo");
    assertDigest(RETRY, RETRY_EDITED_DIGEST);

    // Backup 2 was already undone, so the next undo reverses backup 1.
    student.assertSucceeds("undo");
    assertThat(root.resolve("docs/student.md")).doesNotExist();
    assertDigest(ADDRESS_RDG, ADDRESS_EDITED_DIGEST);

    student.assertSucceeds("undo", 3);
    assertDigest(ADDRESS_RDG, ADDRESS_STARTER_DIGEST);
    student.assertSucceeds("undo", 2);
    assertDigest(ADDRESS_RDG, ADDRESS_EDITED_DIGEST);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .lockstep/progress/3.1.properties | corrupt       | list
          .lockstep/hints/3.1.properties    | corrupt       | hint 3.1
          .lockstep/backups/4/backup.json   | {"format": 1, | undo
          .lockstep/backups/4/backup.json   | {"format": 1} | undo
          .lockstep/backups/4/backup.json   | {"format": 2} | undo
          handout.json                      | {"format": 1, | pack 3.1
          handout.json                      | {"format": 1} | pack 3.1
          """)
  void reportsCorruptFileAndLeavesItUnchanged(String path, String content, String command)
      throws IOException {
    Path file = Files.writeString(root.resolve(path), content);

    student.assertReportsCorruptFile(file, (Object[]) command.split(" "));

    assertThat(file).hasContent(content);
  }

  private void assertDigest(String path, String expectedDigest) throws IOException {
    assertThat(ContentDigest.computeDigest(root.resolve(path))).as(path).isEqualTo(expectedDigest);
  }

  private static List<BackupRecord.Entry> createEntries(
      String path, String digestBefore, String digestAfter) {
    return List.of(new BackupRecord.Entry(path, digestBefore, digestAfter));
  }
}
