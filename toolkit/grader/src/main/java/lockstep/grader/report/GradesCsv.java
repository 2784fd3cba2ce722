package lockstep.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import lockstep.grader.csv.DecimalNumbers;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.Lateness;
import lockstep.grader.model.StudentGrade;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Formats {@code marks.csv}. */
final class GradesCsv {
  private GradesCsv() {}

  static byte[] of(ClassGrades grades) throws IOException {
    StringBuilder text = new StringBuilder();
    try (CSVPrinter csv =
        new CSVPrinter(text, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get())) {
      boolean hasLateWork = !grades.filterLate().isEmpty();
      List<String> headers =
          new ArrayList<>(List.of("id", "name", "status", "points", "max_points"));
      headers.addAll(grades.exercises());
      headers.addAll(hasLateWork ? List.of("late", "late_penalty") : List.of());
      csv.printRecord(headers);
      for (StudentGrade grade : grades.grades()) {
        List<String> cells =
            new ArrayList<>(
                List.of(
                    escapeFormula(grade.id()),
                    escapeFormula(grade.name()),
                    grade.status().getLabel(),
                    grade.points() == null ? "" : grade.formatResult(),
                    String.valueOf(grades.maxPoints())));
        grades.exercises().forEach(id -> cells.add(grade.formatPoints(id)));
        Lateness lateness = grade.lateness();
        if (hasLateWork) {
          cells.add(lateness == null ? "" : lateness.formatDescription());
          cells.add(lateness == null ? "" : DecimalNumbers.formatNumber(lateness.penalty()));
        }
        csv.printRecord(cells);
      }
    }
    return text.toString().getBytes(UTF_8);
  }

  /** Prevents CSV formula injection, also where a spreadsheet splits cells at semicolons. */
  private static String escapeFormula(String cell) {
    return cell.replaceAll("(^|[;\\t\\r\\n])(?=\\s*[=+@-])", "$1'");
  }
}
