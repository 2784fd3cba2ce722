package lockstep.grader.overrides;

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
import lockstep.course.ExerciseDefinition;
import lockstep.grader.ShopCourseFixture;
import lockstep.grader.model.GradeOverride;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.OverrideKind;
import lockstep.grader.model.StudentGrade;
import lockstep.io.LockstepException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverrideTableTest {
  @TempDir private Path tempDirectory;
  private List<ExerciseDefinition> exercises;
  private OverrideTable table;

  /** Adds exercise 1.10, which is a copy of 1.3. */
  @BeforeEach
  void createTable() throws IOException {
    ShopCourseFixture shop = ShopCourseFixture.copyInto(tempDirectory);
    exercises = new ArrayList<>(shop.loadCourse().selectExercises("1"));
    ExerciseDefinition last = exercises.getLast();
    exercises.add(
        new ExerciseDefinition(
            "1.10",
            last.moduleName(),
            last.title(),
            last.files(),
            last.directory(),
            last.testClassName(),
            Optional.empty(),
            List.of(),
            false,
            Optional.empty(),
            last.steps()));
    table =
        new OverrideTable(exercises, Map.of("ada", "", "17", "Team 7", "18", "Team 7"), List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ada,1.2,2.5,why            | 1.2 set to 2.5: why
          ADA,Ex 1.10,1,why          | 1.10 set to 1: why
          ada,1.10,1,why             | 1.10 set to 1: why
          ada,ex 1.1,5,why           | 1.1 set to 5: why
          ada,Total,,why,-1.5        | total adjusted by -1.5: why
          ada,1.2,,why,+1            | 1.2 adjusted by +1: why
          ada,1.2,,why,\u22121       | 1.2 adjusted by -1: why
          ada,,,why,,2               | bonus of 2: why
          ada,,,ill,,,3              | extension of 3 days: ill
          ada,,,why,,,,1             | lateness set to 1 day: why
          ada,1.2,,,,,,,Well done    | comment on 1.2
          """)
  void parsesEachKindOfRow(String row, String expectedDescription) throws IOException {
    addFile("overrides.csv", row);

    assertThat(table.getOverrides("ada"))
        .extracting(GradeOverride::formatDescription)
        .containsExactly(expectedDescription);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          bob,1.2,1,why                       | row 3: no student has the id 'bob'
          ada,2.1,1,why                       | '2.1' is neither
          ada,01. Okt,1,why                   | If a spreadsheet changed the cell
          ada,1.1,1,why                       | Write 'ex 1.1' or 'ex 1.10'
          ada,,1,why                          | the exercise is missing
          ada,1.2,5,why                       | from 0 to 4
          ada,1.2,-1,why                      | use the column 'adjustment'
          ada,1.2,+1,why                      | use the column 'adjustment'
          ada,1.2,,why,-5                     | from -4 to 4
          ada,,,why,,-1                       | from 0 to 11
          ada,1.2,2,5,why                     | both points and adjustment
          ada,,,why,,,,1,5                    | the comment is only a number
          ada,1.2,,,,,,,Good, but slow        | more cells
          ada,total,1,                        | the reason is missing
          ada,total,,why                      | the row has no points
          ada,1.2,,ill,,,2                    | applies to the whole submission
          ada,total,1,why/ada,Total,2,because | already has an override
          ada,1.2,,why,1/ada,1.2,,why,1       | already has an override
          """)
  void rejectsInvalidRowWithCause(String rows, String expectedMessage) {
    assertThatThrownBy(() -> addFile("overrides.csv", rows))
        .isInstanceOf(LockstepException.class)
        .hasMessageContaining(expectedMessage);
  }

  @Test
  void amountUnderMisspelledHeaderIsNotDroppedFromCommentRow() throws IOException {
    Path file =
        Files.writeString(
            tempDirectory.resolve("overrides.csv"),
            "id,exercise,pionts,reason,comment\nada,1.2,3,appeal,Well done\n");

    assertThatThrownBy(() -> table.addFile(file))
        .isInstanceOf(LockstepException.class)
        .hasMessageContaining("the number 3 is in the unknown column 'pionts'");
  }

  @Test
  void exerciseIdThatSpreadsheetTruncatedKeepsItsEarlierMeaning() throws IOException {
    GradeOverride previous =
        new GradeOverride("1.10", BigDecimal.ONE, "why", OverrideKind.POINTS, "");
    table =
        new OverrideTable(
            exercises,
            Map.of("ada", ""),
            List.of(
                new StudentGrade(
                    "ada",
                    "",
                    GradingStatus.GRADED,
                    "",
                    BigDecimal.ONE,
                    Map.of(),
                    List.of(previous),
                    "",
                    null)));

    addFile("overrides.csv", "ada,1.1,1,why");

    assertThat(table.getOverrides("ada")).containsExactly(previous);
  }

  @Test
  void mergesFilesAndAppliesCopiedRowsOnce() throws IOException {
    addFile("first.csv", "ada,1.2,,style,-1/ada,,,talk,,1");
    addFile("second.csv", "ada,1.2,,style,-1/ada,1.2,,naming,-0.5");

    assertThat(table.getOverrides("ada"))
        .extracting(GradeOverride::formatEffect)
        .containsExactly("1.2 adjusted by -1", "bonus of 1", "1.2 adjusted by -0.5");
  }

  @Test
  void conflictBetweenFilesNamesBothRows() throws IOException {
    addFile("first.csv", "ada,1.2,1,why");

    assertThatThrownBy(() -> addFile("second.csv", "17,1.2,1,why/ada,1.2,2,because"))
        .hasMessageContainingAll("second.csv, row 4", "first.csv, row 3");
  }

  @Test
  void groupNameAppliesToEveryMember() throws IOException {
    addFile("overrides.csv", "team 7,total,9,why");

    assertThat(table.getOverrides("17")).hasSize(1).isEqualTo(table.getOverrides("18"));
    assertThat(table.getOverrides("ada")).isEmpty();
  }

  private void addFile(String name, String rows) throws IOException {
    table.addFile(
        Files.writeString(
            tempDirectory.resolve(name),
            OverrideTable.EMPTY_FILE_CONTENT + rows.replace('/', '\n')));
  }
}
