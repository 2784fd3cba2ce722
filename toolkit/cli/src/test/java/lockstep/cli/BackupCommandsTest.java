package lockstep.cli;

import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.SUM_SOLUTION;
import static lockstep.cli.CourseFixture.WORDS;
import static lockstep.cli.CourseFixture.getStarterSource;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BackupCommandsTest {
  private CourseFixture course;

  @BeforeEach
  void writeCourse(@TempDir Path directory) throws IOException {
    course = CourseFixture.createIn(directory.resolve("my course"));
  }

  @Test
  void repeatedUndoReversesEachReset() throws IOException {
    for (String version : List.of("first", "second", "third")) {
      course.writeFile(SUMS, version);
      course.run("reset", "1.1").assertSuccess();
      assertThat(course.readFile(SUMS)).isEqualTo(getStarterSource(SUMS));
    }
    for (String version : List.of("third", "second", "first")) {
      course.run("undo").assertSuccess();
      assertThat(course.readFile(SUMS)).isEqualTo(version);
    }
    assertThat(course.run("undo").assertSuccess()).contains("nothing to undo");
  }

  // Students keep these files across releases, so do not change this stored content.
  @Test
  void readsBackupAndHintsInFormat1() throws IOException {
    course.writeFile(".lockstep/backups/1/files/" + SUMS, "my work");
    course.writeFile(
        ".lockstep/backups/1/backup.json",
        """
        {"format": 1, "command": "reset 1.1", "time": 1780000000, "reverses": 0, "automatic": true,
         "files": [{"path": "%s", "before": "0a1b", "after": "2c3d"}]}
        """
            .formatted(SUMS));
    course.writeFile(".lockstep/hints/1.1.properties", "format=1\nstep1=2\n");

    course.run("undo").assertSuccess();

    assertThat(course.readFile(SUMS)).isEqualTo("my work");
    assertThat(course.run("hint", "1.1").assertSuccess()).contains("Use +=.");
  }

  @Test
  void emptyIndexBlocksNoUndo() throws IOException {
    for (String version : List.of("first", "second")) {
      course.writeFile(SUMS, version);
      course.run("reset", "1.1").assertSuccess();
    }
    course.writeFile(".lockstep/backups/1/backup.json", "");
    course.writeFile(".lockstep/backups/3/backup.json", "");

    assertThat(course.run("undo", "--list").assertSuccess()).contains("is damaged", "reset 1.1");
    for (String version : List.of("second", "first")) {
      course.run("undo").assertSuccess();
      assertThat(course.readFile(SUMS)).isEqualTo(version);
    }
  }

  @Test
  void backupWithADamagedIndexIsRestoredByNumber() throws IOException {
    course.writeFile(SUMS, "my work");
    course.run("reset", "1.1").assertSuccess();
    course.writeFile(".lockstep/backups/1/backup.json", "{\"format\": 1,");

    assertThat(course.run("undo").assertError()).contains("is damaged", "undo 1");
    course.run("undo", 1).assertSuccess();

    assertThat(course.readFile(SUMS)).isEqualTo("my work");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void resetKeepsSymbolicLinkAndPermissions() throws IOException {
    Path target = Files.writeString(course.root.resolve("Linked.txt"), "my work");
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-----"));
    Files.delete(course.root.resolve(SUMS));
    Files.createSymbolicLink(course.root.resolve(SUMS), target);

    course.run("reset", "1.1").assertSuccess();

    assertThat(course.root.resolve(SUMS)).isSymbolicLink().hasContent(getStarterSource(SUMS));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
        .isEqualTo("rwxr-----");
  }

  @Test
  void secondUndoRestoresEditsMadeAfterReset() throws IOException {
    course.writeFile(SUMS, "before");
    course.run("reset", "1.1").assertSuccess();
    course.writeFile(SUMS, "since");

    assertThat(course.run("undo").assertSuccess())
        .contains("Your edits since then are in backup 2");
    assertThat(course.readFile(SUMS)).isEqualTo("before");
    course.run("undo").assertSuccess();
    assertThat(course.readFile(SUMS)).isEqualTo("since");
    course.run("undo", 1).assertSuccess();
    assertThat(course.readFile(SUMS)).isEqualTo("before");
    assertThat(course.run("undo", "--list").assertSuccess()).contains("before 'reset 1.1'", SUMS);
    assertThat(course.run("undo", 9).assertError()).contains("no backup 9");
  }

  @Test
  void resetWithoutChangesCreatesNoBackup() throws IOException {
    byte[] notUtf8 = {'c', 'a', 'f', (byte) 0xE9, '\r', '\n'};
    Files.write(course.root.resolve(SUMS), notUtf8);
    course.run("reset", "01").assertSuccess();

    assertThat(course.run("reset", "01").assertSuccess()).contains("Nothing to reset");
    course.run("undo").assertSuccess();
    assertThat(course.root.resolve(SUMS)).hasBinaryContent(notUtf8);
  }

  @Test
  void restoredFilesGetNewTimestamps() throws IOException {
    Path file = course.root.resolve(SUMS);
    FileTime oldTimestamp = FileTime.fromMillis(1_000_000_000_000L);
    course.writeFile(SUMS, "student edit");
    Files.setLastModifiedTime(file, oldTimestamp);
    Files.setLastModifiedTime(
        course.root.resolve(SUMS.replace("/src/", "/.starters/src/")), oldTimestamp);

    course.run("reset", "1.1").assertSuccess();
    assertThat(Files.getLastModifiedTime(file)).isGreaterThan(oldTimestamp);
    course.run("undo").assertSuccess();
    assertThat(Files.getLastModifiedTime(file)).isGreaterThan(oldTimestamp);
  }

  @Test
  void resetRestoresDeletedFileAndChangesNoOtherExercise() throws IOException {
    Files.delete(course.root.resolve(SUMS));
    course.writeFile(MEANS, "student edit");

    course.run("reset", "1.1").assertSuccess();

    assertThat(course.readFile(SUMS)).isEqualTo(getStarterSource(SUMS));
    assertThat(course.readFile(MEANS)).isEqualTo("student edit");
  }

  @Test
  void resetWithMissingStarterChangesNoFile() throws IOException {
    course.writeFile(SUMS, "student edit");
    Files.delete(course.root.resolve(MEANS.replace("/src/", "/.starters/src/")));

    assertThat(course.run("reset", "01").assertError()).contains("Means.java is missing");
    assertThat(course.readFile(SUMS)).isEqualTo("student edit");
  }

  @Test
  void gotoCopiesSolutionsBeforeTargetAndStarterAtTarget() throws IOException {
    course.writeFile(MEANS, "student edit");
    course.writeFile(WORDS, "other module");

    course.run("goto", "1.2").assertSuccess();

    assertThat(course.readFile(SUMS)).contains(SUM_SOLUTION);
    assertThat(course.readFile(MEANS)).isEqualTo(getStarterSource(MEANS));
    assertThat(course.readFile(WORDS)).isEqualTo("other module");
    course.run("undo").assertSuccess();
    assertThat(course.readFile(SUMS)).isEqualTo(getStarterSource(SUMS));
    assertThat(course.readFile(MEANS)).isEqualTo("student edit");
  }
}
