package lockstep.grader.gradebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.submission.StudentIdentity;
import lockstep.io.LockstepException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GradebookTest {
  private static final String CANVAS =
      """
      Student,ID,SIS User ID,Section,Homework 1 (55012),Quiz (7)
      ,,,,Manual Posting,
          Points Possible,,,,30.00,5
      "Okafor, Ada",48213,S1002003,CS201,@,"4"
      "García-López, José",48377,S1002077,CS201,EX,
      "Lind, Maja",48390,S1002080,CS201,12.50,3
      """;

  @TempDir private Path tempDirectory;
  private final List<String> notes = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252", "UTF-16", "x-UTF-16LE-BOM"})
  void changesOnlyGradeCellInEveryEncoding(String charset) throws IOException {
    String file = "My course\r\n\r\n" + CANVAS.replace("\n", "\r\n");

    byte[] filled =
        fillGradebook(
            file.replace("@", "").getBytes(charset),
            "homework 1",
            createIdentity("48213", "okaforada"),
            createIdentity("48377", "garcíalópezjosé"));

    assertThat(filled).isEqualTo(file.replace("@", "23.33").getBytes(charset));
    assertThat(notes)
        .containsExactly("The grade of 48377 is not in the gradebook: the cell contains EX.");
  }

  @Test
  void preservesSemicolonsAndDecimalCommas() throws IOException {
    String file = "\uFEFFStudent;ID;Lab\nPoints Possible;;1.000,00\nAda Okafor;48213,0;@\n";

    assertThat(fillGradebook(file, "Lab", createIdentity("48213", "okaforada")))
        .isEqualTo(file.replace("@", "777,78"));
  }

  @Test
  void skipsTotalsRow() throws IOException {
    String file = "ID,Name,Lab （2）,Max points\n48213,Ada Okafor,@,9\nTotal,,0,\n";

    assertThat(fillGradebook(file, "Lab", createIdentity("48213", "okaforada")))
        .isEqualTo(file.replace("@", "7.00"));
    assertThat(notes).singleElement().asString().contains("Row 3 of the gradebook (Total)");
  }

  @Test
  void fillsMoodleWorksheetInAnyLanguage() throws IOException {
    String english =
        "Identifier,Full name,Grade,Maximum grade,Grade can be changed\n"
            + "Participant 7,Ada Okafor,@,9.00,Yes\n"
            + "Participant 8,Bo Li,,9.00,No\n";
    String dutch =
        "Identificatie,\"Volledige naam\",Cijfer,Maximumcijfer\n"
            + "\"Deelnemer 7\",\"Ada Okafor\",@,\"9,00\"\n";
    String anonymous = "Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,@,9\n";

    assertThat(
            fillGradebook(
                english, "Grade", createIdentity("7", "Ada Okafor"), createIdentity("8", "Bo Li")))
        .isEqualTo(english.replace("@", "7.00"));
    assertThat(fillGradebook(dutch, "Cijfer", createIdentity("7", "aokafor Ada Okafor")))
        .isEqualTo(dutch.replace("@", "\"7,00\""));
    assertThat(fillGradebook(anonymous, "Grade", createIdentity("7", "Participant")))
        .isEqualTo(anonymous.replace("@", "7.00"));
  }

  @Test
  void mismatchedNameOrSharedRowNeedsReview() throws IOException {
    StudentIdentity[] identities = {
      createIdentity("48213", "team7"),
      createIdentity("48390", null),
      createIdentity("s1002080", null)
    };

    // A grade for the mismatched name exists only after an override, which confirms the id.
    assertThat(fillGradebook(CANVAS, "Homework 1", identities))
        .isEqualTo(CANVAS.replace("@", "23.33"));
    GradebookRoster roster =
        GradebookRoster.of(readGradebook(CANVAS.getBytes(UTF_8), "Quiz"), List.of(identities));
    assertThat(roster.findReviewReason("48213").orElseThrow())
        .startsWith(
            "The name for this id is 'team7' in the download, but row 4 of the gradebook has 'Okafor, Ada'.");
    assertThat(roster.findReviewReason("48390"))
        .contains("Both 48390 and s1002080 match row 6 of the gradebook.");
    assertThat(roster.getAbsentStudents()).extracting(GradebookEntry::id).containsExactly("48377");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Quiz (7)       | Quiz (7)        | Exam       | no column has the header 'Exam'
          Quiz (7)       | Homework 1 (9)  | Homework 1 | more than one column
          30.00          | 1.000           | Homework 1 | row 3: the column's maximum is '1.000'
          Points Possible| ``              | Homework 1 | --out-of
          "Lind, Maja"   | "Lind, Maja     | Homework 1 | unclosed quote
          "Lind, Maja"   | Lind, Maja      | Homework 1 | row 6: the row has more cells
          Quiz (7)       | Quiz (7)        | ID         | not a grade column
          """)
  void rejectsInvalidGradebookWithCause(
      String original, String replacement, String column, String expectedMessage) {
    assertThatThrownBy(
            () -> readGradebook(CANVAS.replace(original, replacement).getBytes(UTF_8), column))
        .isInstanceOf(LockstepException.class)
        .hasMessageContaining(expectedMessage);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          9.00          | false | 9.00 | The existing grade 9.00 of 7 was kept, although the result is 7.00.
          0             | false | 0    | was kept
          see me        | false | see me | was kept
          9.00          | true  | 7.00 | The existing grade 9.00 of 7 was replaced with 7.00.
          EX            | true  | EX   | the cell contains EX
          7             | false | 7    |
          4.5           | false | 7.00 |
          Needs Grading | false | 7.00 |
          """)
  void replacesOnlyOwnGradeUnlessAllowed(
      String cell, boolean isAllowed, String expectedCell, String expectedNote) throws IOException {
    String file = "ID,Lab,Max points\n7,%s,9\n";
    StudentIdentity identity = createIdentity("7", null);
    Gradebook gradebook =
        readGradebook(file.formatted(cell).getBytes(UTF_8), "Lab").withReplacement(isAllowed);

    FilledGradebook filled =
        GradebookRoster.of(gradebook, List.of(identity))
            .fillGradebook(
                createGrades(identity), Map.of("7", Set.of(new BigDecimal("4.50"))), notes::add)
            .orElseThrow();

    assertThat(new String(filled.bytes(), UTF_8)).isEqualTo(file.formatted(expectedCell));
    assertThat(filled.writtenValues().containsKey("7")).isEqualTo(!cell.equals(expectedCell));
    assertThat(String.join("", notes))
        .matches(expectedNote == null ? "" : ".*" + Pattern.quote(expectedNote) + ".*");
  }

  @ParameterizedTest
  @CsvSource({"Ja,Nein", "Ja.,Nein.", "Oui,Non", "Tak,Nie", "はい,いいえ", "Да,Нет", "Evet,Hayır"})
  void keepsLockedRowInAnyLanguage(String yes, String no) throws IOException {
    String file =
        "ID,Name,Status,Note,Max,Open\nTeilnehmer/in7,Ada,Ok,@,9,%s\nTeilnehmer/in8,Bo,Ok,,9,%s\n"
            .formatted(yes, no);

    assertThat(fillGradebook(file, "Note", createIdentity("7", "Ada"), createIdentity("8", "Bo")))
        .isEqualTo(file.replace("@", "7.00"));
    assertThat(notes)
        .singleElement()
        .asString()
        .contains("8 is not in the gradebook: the row is locked");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Last Name\tFirst Name\tUsername\tStudent ID\tLab [Total Pts: 9 Score] |13\nOkafor\tAda\ts1002003\t\t@\n",
        "Apellidos,Nombre,Usuario,Número,Lab [Puntos totales: 9 Puntuación] |13\nOkafor,Ada,s1002003,5,@\n",
        "Username,Lab Points Grade <Numeric MaxPoints:9 Category:Labs>,End-of-Line Indicator\n#s1002003,@,#\n",
        "Login,Lab,Max points\ns1002003,@,9\n",
        "ID,Lab,Max points\ns1002003,@,9\n"
      })
  void findsIdAndMaximumInOtherGradebooks(String file) throws IOException {
    assertThat(fillGradebook(file, "Lab", createIdentity("s1002003", null)))
        .isEqualTo(file.replace("@", "7.00"));
  }

  private static StudentIdentity createIdentity(String id, String name) {
    return new StudentIdentity(id, name, null, null);
  }

  private Gradebook readGradebook(byte[] file, String column) throws IOException {
    return Gradebook.read(
        Files.write(tempDirectory.resolve("export.csv"), file), column, Optional.empty());
  }

  /** In {@code file}, the character @ represents the empty cell to fill. */
  private String fillGradebook(String file, String column, StudentIdentity... identities)
      throws IOException {
    return new String(
        fillGradebook(file.replace("@", "").getBytes(UTF_8), column, identities), UTF_8);
  }

  private byte[] fillGradebook(byte[] file, String column, StudentIdentity... identities)
      throws IOException {
    return GradebookRoster.of(readGradebook(file, column), List.of(identities))
        .fillGradebook(createGrades(identities), Map.of(), notes::add)
        .orElseThrow()
        .bytes();
  }

  /** Gives each of {@code identities} 7 of 9 points. */
  private static ClassGrades createGrades(StudentIdentity... identities) {
    List<StudentGrade> grades =
        Stream.of(identities)
            .map(
                identity ->
                    new StudentGrade(
                        identity.id(),
                        "",
                        GradingStatus.GRADED,
                        "",
                        new BigDecimal(7),
                        Map.of(),
                        List.of(),
                        "",
                        null))
            .toList();
    return new ClassGrades(1, "", List.of(), 9, grades);
  }
}
