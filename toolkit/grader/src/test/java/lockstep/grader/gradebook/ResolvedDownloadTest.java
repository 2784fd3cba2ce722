package lockstep.grader.gradebook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lockstep.grader.model.SubmissionTiming;
import lockstep.grader.submission.RawSubmission;
import lockstep.grader.submission.StudentIdentity;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResolvedDownloadTest {
  private static final String CANVAS =
      """
      Student,ID,SIS Login ID,Lab (5)
      Points Possible,,,10
      "Okafor, Ada",48213,aokafor,
      "Li, Bo",48377,bo_li,
      "Lind, Maja",48390,li,
      """;
  private static final String MOODLE =
      """
      ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden
      Teilnehmer/in71,Ada Okafor,a@example.edu,Zur Bewertung abgegeben - 2 Tage zu spät,Team_(A),,"10,00",Ja
      Teilnehmer/in72,Bo Li,b@example.edu,Zur Bewertung abgegeben - 2 Tage zu spät,Team_(A),,"10,00",Ja
      Teilnehmer/in73,Maja Lind,m@example.edu,Entwurf (nicht abgegeben) - Überfällig seit: 2 Tage,B,,"10,00",Ja
      """;
  private static final String BRIGHTSPACE =
      """
      OrgDefinedId,Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator
      #1001,#ada1,Okafor,Ada,,#
      #1002,#ada2,Okafor,Ada,,#
      #,#boli,Li,Bo,,#
      """;

  private DownloadFixture fixture;

  @BeforeEach
  void createFixture(@TempDir Path tempDirectory) throws IOException {
    fixture = DownloadFixture.createIn(tempDirectory);
  }

  @Test
  void gradebookSettlesAmbiguousNames() throws IOException {
    assertThat(
            describeStudents(
                CANVAS, "okaforada_48213_9000001_9000002_a.zip", "bo_li.zip", "stray.zip"))
        .containsExactly("48213", "48377", "stray.zip: review");
    assertThat(describeStudents(CANVAS, "cs310_01_48213_x/A.java", "cs310_01_48377_48390/A.java"))
        .containsExactly("48213", "cs310_01_48377_48390: review");
    assertThat(
            describeStudents(
                CANVAS,
                "Lab_1_bo_li_attempt_2026-03-02-23-52-07_A.java",
                "Lab_1_li_attempt_2026-03-02-23-52-07_A.java"))
        .containsExactly("48377", "48390");
  }

  @Test
  void moodleGroupIsMatchedByNameAndNeverByNumber() throws IOException {
    assertThat(describeStudents(MOODLE, "Team (A)_73_assignsubmission_file/A.java"))
        .containsExactly("71 in Team_(A)", "72 in Team_(A)");
    assertThat(
            describeStudents(
                MOODLE,
                "Team (A)-Bo Li_72_assignsubmission_file_/A.java",
                "C_73_assignsubmission_file_/A.java"))
        .containsExactly("72 in Team_(A)", "C_73: review");
  }

  @Test
  void worksheetSuppliesDraftsAndLateness() throws IOException {
    String[] paths = {
      "Ada Okafor_71_assignsubmission_file/A.java", "Maja Lind_73_assignsubmission_file/A.java"
    };

    assertThat(describeStudents(MOODLE, paths)).containsExactly("71", "73: review");
    assertThat(resolveDownload(MOODLE, paths).getSubmissions())
        .extracting(RawSubmission::getTiming)
        .containsExactly(new SubmissionTiming(null, true, 172_800L), SubmissionTiming.UNKNOWN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Identificatie,Status,Lab,Maximum\nDeelnemer 7,Ingestuurd,,9\n",
        "Identifier,Full name,Lab,Maximum grade\nDeelnemer 7,Deelnemer 7 (Ada Okafor),,9\n"
      })
  void matchesBlindWorksheet(String worksheet) throws IOException {
    assertThat(describeStudents(worksheet, "Deelnemer_7_assignsubmission_file/A.java"))
        .containsExactly("7");
  }

  @Test
  void brightspaceStudentsWithOneNameNeedReviewUntilIdsFileListsThem() throws IOException {
    String[] paths = {
      "7-5 - Ada Okafor - Mar 2, 2026 1152 PM/A.java", "8-5 - Bo Li - Mar 2, 2026 1152 PM/A.java"
    };
    assertThat(describeStudents(BRIGHTSPACE, paths))
        .containsExactly("1001: review", "1002: review", "boli");
    StudentIdentity otherCandidate =
        resolveDownload(BRIGHTSPACE, paths).getSubmissions().getFirst().getIdentity();

    fixture.writeIdsFile("Submission;ID\n7-5;ada2\n");

    assertThat(describeStudents(BRIGHTSPACE, paths)).containsExactly("1002", "boli");
    assertThat(resolveDownload(BRIGHTSPACE, paths).supersedes(otherCandidate)).isTrue();
    assertThat(resolveDownload(BRIGHTSPACE, paths[1]).supersedes(otherCandidate)).isFalse();
  }

  @Test
  void canvasGroupNeedsCurrentGroupSet() throws IOException {
    String path = "team7_48213_9000001_a.zip";
    assertThat(describeStudents(CANVAS, path)).containsExactly("48213: review");

    fixture.writeIdsFile(
        "name,canvas_user_id,group_name\nAda,48213,Team 7\nBo,48377,Team 7\nMaja,48390,\n");
    assertThat(describeStudents(CANVAS, path)).containsExactly("48213 in team7", "48377 in team7");
    assertThat(describeStudents(CANVAS, path, "libo_48377_9000002_a.zip"))
        .containsExactly("48213 in team7", "48377: review");
    assertThat(describeStudents(CANVAS, "team7_48390_9000001_a.zip"))
        .containsExactly("48390: review");
  }

  @Test
  void idsFileAssignsAndIgnoresSubmissions() throws IOException {
    fixture.writeIdsFile("submission,id\nfinal.zip,aokafor\nexample,Ignore\nmisspelled,48377\n");

    assertThat(describeStudents(CANVAS, "final.zip", "example.zip")).containsExactly("48213");
    assertThat(resolveDownload(CANVAS, "final.zip", "example.zip").getNotes())
        .containsExactly(
            "The ids file lists submissions that are not in this download: misspelled.",
            "example.zip was skipped, as the ids file states.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a,99               | row 2: no row of the gradebook has the id '99'
          a,48213,48377      | more cells than the header
          a,                 | the id is missing
          a,48213/,48377     | row 3: the submission is missing
          a,48213/a,ignore   | both an id and 'ignore'
          a,48213/a.zip,48377 | both 'a' and 'a.zip'
          """)
  void rejectsInvalidIdsFileWithCause(String rows, String expectedMessage) throws IOException {
    fixture.writeIdsFile("submission,id\n" + rows.replace('/', '\n'));

    assertThatThrownBy(() -> resolveDownload(CANVAS, "a.zip"))
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void anonymousCanvasDownloadCannotFillGradebook() {
    assertThatThrownBy(() -> resolveDownload(CANVAS, "anon_48213_9918300_A.java"))
        .hasMessageStartingWith("An anonymous Canvas download cannot fill a gradebook");
  }

  private Gradebook readGradebook(String text) throws IOException {
    return fixture.readGradebook(text, text.equals(MOODLE) ? "Bewertung" : "Lab");
  }

  private ResolvedDownload resolveDownload(String gradebook, String... paths) throws IOException {
    return fixture.resolveDownload(Optional.of(readGradebook(gradebook)), List.of(paths));
  }

  private List<String> describeStudents(String gradebook, String... paths) throws IOException {
    List<StudentIdentity> identities =
        DownloadFixture.getIdentities(resolveDownload(gradebook, paths));
    GradebookRoster roster = GradebookRoster.of(readGradebook(gradebook), identities);
    return identities.stream()
        .map(
            identity ->
                identity.id()
                    + DownloadFixture.findReviewReason(identity, roster)
                        .map(reason -> ": review")
                        .orElse(identity.group() == null ? "" : " in " + identity.group()))
        .toList();
  }
}
