package lockstep.grader.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lockstep.io.ZipWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassDownloadTest {
  @TempDir private Path tempDirectory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          okaforada_48213_9917345_Stack.java                   | 48213 | okaforada       | okaforada_48213_9917345_feedback.java
          garcíalópezjosé_LATE_48377_9918001_hw1-2.zip         | 48377 | garcíalópezjosé | garcíalópezjosé_LATE_48377_9918001_feedback.zip
          LATE_anon_k9QwE_9918301_Stack.java                   | k9QwE | anonymous       | LATE_anon_k9QwE_9918301_feedback.java
          nguyenlinh_48455_text.html                           | 48455 | nguyenlinh      |
          Ada Okafor_70311_assignsubmission_file_/Stack.java   | 70311 | Ada Okafor      | Ada Okafor_70311_assignsubmission_file_/feedback.html
          Ada Okafor_70311_assignsubmission_file/Stack.java    | 70311 | Ada Okafor      | Ada Okafor_70311_assignsubmission_file/feedback.html
          Ada Okafor_70311_assignsubmission_file_Stack.java    | 70311 | Ada Okafor      | Ada Okafor_70311_assignsubmission_file_/feedback.html
          unzipped/Participant_7_assignsubmission_file/a.zip   | 7     | Participant     | Participant_7_assignsubmission_file/feedback.html
          Ada Okafor_70311/Stack.java                          | 70311 | Ada Okafor      | Ada Okafor_70311_assignsubmission_file/feedback.html
          onestudent_61001_8800001_20260417_hw1.tar.gz         | 61001 | onestudent      | onestudent_61001_8800001_feedback.tar.gz
          okaforada_48213_9917345_essay.pdf                    | 48213 | okaforada       |
          anon_k9QwE_text.html                                 | k9QwE | anonymous       |
          HW 1_ada@example.edu_attempt_2026-03-02-23-52-07_A.java | ada@example.edu |    | ada@example.edu.html
          10417-5 - Ada - Okafor - Mar 2, 2026 1152 PM/A.java  | 10417-5 | Ada - Okafor  | 10417-5 - Ada - Okafor - Mar 2, 2026 1152 PM/feedback.html
          10417-5 - Ada - 2 March 2026 11_52 PM - A - 2026 11.java | 10417-5 | Ada       | 10417-5 - Ada - 2 March 2026 11_52 PM - feedback.html
          ada.zip                                              | ada   |                 | ada.html
          """)
  void parsesIdentityFromEntryName(String path, String id, String name, String feedbackPath)
      throws IOException {
    try (ClassDownload download = openDownload(path)) {
      assertThat(download.getSubmissions())
          .extracting(RawSubmission::getIdentity)
          .containsExactly(new StudentIdentity(id, name, feedbackPath, null));
    }
  }

  @Test
  void reportsAmbiguousAndSkippedEntries() throws IOException {
    try (ClassDownload download =
        openDownload(
            "ada_11_9000001_A.java",
            "ada_11_9000002_hw_2026_101_B.java",
            "bob_12_9000003_A.java",
            "eve_12_9000004_A.java",
            "stray.zip",
            "grades.csv")) {
      assertThat(download.getSubmissions())
          .extracting(
              submission ->
                  submission.getIdentity().id()
                      + " "
                      + submission.getNodes().size()
                      + " "
                      + submission.findReviewReason().orElse("no review"))
          .containsExactly(
              "11 2 no review",
              "12 2 The id 12 appears with two names: bob and eve.",
              "stray.zip 1 The file name contains no student id.");
      assertThat(download.getNotes())
          .containsExactly("grades.csv is not a submission and was skipped.");
    }
  }

  @Test
  void treatsSinglePackAsOneSubmission() throws IOException {
    try (ClassDownload download =
        openDownload("lockstep-pack.json", "module-01-shop/A.java", "module-02-b/B.java")) {
      assertThat(download.getSubmissions())
          .extracting(submission -> submission.getIdentity().id())
          .containsExactly("download");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          module-01-a/A.java, module-01-b/A.java         | module-01-a, module-01-b
          src/, ada.zip, bob.zip                         | ada, bob
          cs310_01_48213_x/A.java, cs310_01_48377_y/A.java | cs310_01_48213_x, cs310_01_48377_y
          hw_2026_48213_x.zip, hw_2026_48377_y.zip       | hw_2026_48213_x, hw_2026_48377_y
          ada_2026_001_a.zip, bob.zip, eve.zip           | ada_2026_001_a, bob, eve
          """)
  void keepsStudentsWithMisleadingNamesSeparate(String paths, String expectedIds)
      throws IOException {
    try (ClassDownload download = openDownload(paths.split(", "))) {
      assertThat(download.getKind()).isEqualTo(DownloadKind.ENTRY_PER_STUDENT);
      assertThat(download.getSubmissions())
          .extracting(submission -> submission.getIdentity().id())
          .containsExactly(expectedIds.split(", "));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ada.zip", "ada/A.java"})
  void rejectsProjectSourcesBesideOtherSubmissions(String otherPath) {
    assertThatThrownBy(() -> openDownload("src/A.java", otherPath))
        .hasMessageContaining("could be one student's project or a class");
  }

  @Test
  void gradesLatestAttemptAndListsOthers() throws IOException {
    try (ClassDownload download =
        openDownload(
            "index.html",
            "1-7 - Ada - Oct 10, 2026 1201 AM/A.java",
            "1-7 - Ada - Oct 10, 2026 914 AM/A.java",
            "1-7 - Ada - Oct 9, 2026 1159 PM/A.java",
            "2-7 - Bo - 01.02.2026 1000/A.java",
            "2-7 - Bo - 02.01.2026 1000/A.java")) {
      RawSubmission ada = download.getSubmissions().getFirst();
      assertThat(ada.getEntryNames()).containsExactly("1-7 - Ada - Oct 10, 2026 914 AM");
      assertThat(ada.getTiming().submittedAt()).isEqualTo("2026-10-10T09:14");
      assertThat(download.getNotes().getLast())
          .endsWith("Not graded: Oct 10, 2026 1201 AM; Oct 9, 2026 1159 PM.");
      assertThat(download.getSubmissions().getLast().findReviewReason().orElseThrow())
          .contains("order of the attempts is ambiguous");
    }
  }

  private ClassDownload openDownload(String... paths) throws IOException {
    Path zip = tempDirectory.resolve("download.zip");
    Files.write(
        zip,
        ZipWriter.toBytes(
            Stream.of(paths).collect(Collectors.toMap(path -> path, path -> new byte[0]))));
    return ClassDownload.open(
        zip, tempDirectory.resolve("out"), Set.of("module-01-shop"), KnownStudents.NONE);
  }
}
