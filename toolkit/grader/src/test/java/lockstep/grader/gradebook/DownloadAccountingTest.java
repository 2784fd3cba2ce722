package lockstep.grader.gradebook;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.grader.submission.DownloadKind;
import lockstep.grader.submission.RawSubmission;
import lockstep.grader.submission.StudentIdentity;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A seeded property test over classes whose names and file names invite a wrong parse. */
class DownloadAccountingTest {
  private static final int CLASS_COUNT = 100;
  private static final List<String> NAMES =
      List.of(
          "Ada Okafor",
          "Okafor Ada",
          "Bo Li",
          "José García",
          "Jose Garcia",
          "Ann - Lee",
          "Sam_2 Ray",
          "Kim 1001",
          "Noor Haddad",
          "Maja Lind",
          "Tom O'Neill");
  private static final List<String> FILE_NAMES =
      List.of(
          "A.java",
          "work.zip",
          "1002_8800002_hw.zip",
          "hw_2026_101_B.java",
          "x - May 1, 2026 1000.zip",
          "1003.zip",
          "old_2026-01-01-10-00-00_A.java");

  private record RandomStudent(String id, String name) {}

  /** The owner's id is empty for an entry that belongs to no student in the gradebook. */
  private record RandomClass(List<RandomStudent> students, Map<String, String> ownerIdsByPath) {}

  @ParameterizedTest
  @EnumSource(names = {"CANVAS", "MOODLE", "BLACKBOARD", "BRIGHTSPACE", "ENTRY_PER_STUDENT"})
  void accountsForEveryFileAndRowAndMergesNoStudents(DownloadKind kind, @TempDir Path tempDirectory)
      throws IOException {
    DownloadFixture fixture = DownloadFixture.createIn(tempDirectory);
    int certainCount = 0;
    for (int seed = 0; seed < CLASS_COUNT; seed++) {
      RandomClass randomClass = generateClass(kind, new Random(seed));
      Gradebook gradebook =
          fixture.readGradebook(
              randomClass.students().stream()
                  .map(student -> student.id() + "," + student.name() + ",,9\n")
                  .collect(joining("", "ID,Name,Lab,Max points\n", "")),
              "Lab");
      Set<String> paths = randomClass.ownerIdsByPath().keySet();
      ResolvedDownload download = fixture.resolveDownload(Optional.of(gradebook), paths);
      GradebookRoster roster =
          GradebookRoster.of(gradebook, DownloadFixture.getIdentities(download));

      assertEveryEntryIsAccountedFor(randomClass, download);
      List<String> reportedIds =
          Stream.concat(
                  DownloadFixture.getIdentities(download).stream().map(StudentIdentity::id),
                  roster.getAbsentStudents().stream().map(GradebookEntry::id))
              .toList();
      assertThat(reportedIds)
          .doesNotHaveDuplicates()
          .containsAll(randomClass.students().stream().map(RandomStudent::id).toList());
      for (RawSubmission submission : download.getSubmissions()) {
        String id = submission.getIdentity().id();
        if (DownloadFixture.findReviewReason(submission.getIdentity(), roster).isEmpty()
            && roster.findScaledGrade(id, BigDecimal.ONE, 1).isPresent()) {
          assertThat(getOwnerIds(randomClass, submission))
              .as("seed %d: %s", seed, paths)
              .containsExactly(id);
          certainCount++;
        }
      }

      ResolvedDownload withoutGradebook = fixture.resolveDownload(Optional.empty(), paths);
      assertEveryEntryIsAccountedFor(randomClass, withoutGradebook);
      assertThat(withoutGradebook.getSubmissions())
          .as("seed %d: %s", seed, paths)
          .allSatisfy(submission -> assertThat(getOwnerIds(randomClass, submission)).hasSize(1));
    }
    // Sending every submission to review would also satisfy the properties above.
    assertThat(certainCount).isGreaterThan(CLASS_COUNT * 2);
  }

  private static void assertEveryEntryIsAccountedFor(
      RandomClass randomClass, ResolvedDownload download) {
    List<String> gradedNames =
        download.getSubmissions().stream()
            .flatMap(submission -> submission.getEntryNames().stream())
            .toList();
    String notes = String.join("\n", download.getNotes());
    randomClass
        .ownerIdsByPath()
        .forEach(
            (path, ownerId) -> {
              String name = path.split("/", -1)[0];
              if (!gradedNames.contains(name)) {
                assertThat(notes)
                    .as(path)
                    .containsPattern(
                        name.matches(".*(Mar 1, 2026|2026-03-01).*")
                            ? ownerId + ".*Not graded: (Mar 1|2026-03-01)"
                            : Pattern.quote(name + " is not a submission"));
              }
            });
  }

  private static Set<String> getOwnerIds(RandomClass randomClass, RawSubmission submission) {
    return randomClass.ownerIdsByPath().entrySet().stream()
        .filter(entry -> submission.getEntryNames().contains(entry.getKey().split("/", -1)[0]))
        .map(Map.Entry::getValue)
        .collect(toSet());
  }

  private static RandomClass generateClass(DownloadKind kind, Random random) {
    List<RandomStudent> students = new ArrayList<>();
    Map<String, String> ownerIdsByPath = new TreeMap<>();
    int studentCount = 3 + random.nextInt(8);
    for (int index = 0; index < studentCount; index++) {
      RandomStudent student =
          new RandomStudent(String.valueOf(1001 + index), NAMES.get(random.nextInt(NAMES.size())));
      students.add(student);
      int fileCount = index < 3 ? 1 + random.nextInt(3) : random.nextInt(3);
      for (int fileIndex = 0; fileIndex < fileCount; fileIndex++) {
        String fileName = FILE_NAMES.get(random.nextInt(FILE_NAMES.size()));
        ownerIdsByPath.put(
            createPath(kind, student, 1 + random.nextInt(2), fileName), student.id());
      }
    }
    for (String path : List.of("grades.csv", "stray.zip", "src/")) {
      if (random.nextInt(3) == 0) {
        ownerIdsByPath.put(path, "");
      }
    }
    return new RandomClass(students, ownerIdsByPath);
  }

  private static String createPath(
      DownloadKind kind, RandomStudent student, int day, String fileName) {
    String id = student.id();
    return switch (kind) {
      case CANVAS ->
          student.name().toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d_]", "")
              + "_"
              + id
              + "_88"
              + day
              + id
              + "_"
              + fileName;
      case MOODLE ->
          student.name().replace('_', ' ') + "_" + id + "_assignsubmission_file/" + fileName;
      case BLACKBOARD -> "Lab_2_101_" + id + "_attempt_2026-03-0" + day + "-10-00-00_" + fileName;
      case BRIGHTSPACE ->
          id + "-5 - " + student.name() + " - Mar " + day + ", 2026 1000 AM/" + fileName;
      default -> "cs310_1_" + id + "_work/" + fileName;
    };
  }
}
