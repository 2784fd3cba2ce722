package lockstep.grader.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import lockstep.grader.csv.DecimalNumbers;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.StudentGrade;

/** Statistics and a histogram of the points of the graded students. */
public final class GradeDistribution {
  private static final int MAX_BAR_COUNT = 20;

  private final List<BigDecimal> sortedPoints;
  private final ClassGrades grades;

  /**
   * One bar of the histogram.
   *
   * @param heightPercent the height relative to the highest bar
   */
  public record HistogramBar(String label, int studentCount, int heightPercent) {}

  GradeDistribution(ClassGrades grades) {
    this.grades = grades;
    sortedPoints =
        grades.grades().stream()
            .map(StudentGrade::points)
            .filter(Objects::nonNull)
            .sorted()
            .toList();
  }

  public String formatMedian() {
    int size = sortedPoints.size();
    return formatMean(
        size == 0 ? sortedPoints : sortedPoints.subList((size - 1) / 2, size / 2 + 1));
  }

  public String formatMean() {
    return formatMean(sortedPoints);
  }

  public String formatMean(String exerciseId) {
    return formatMean(
        grades.grades().stream()
            .map(grade -> grade.exercisePoints().get(exerciseId))
            .filter(Objects::nonNull)
            .toList());
  }

  /**
   * Returns bins of equal width in ascending order; the last also counts grades above the maximum.
   */
  public List<HistogramBar> createHistogram() {
    int maxPoints = grades.maxPoints();
    int binWidth = maxPoints / MAX_BAR_COUNT + 1;
    int[] counts = new int[maxPoints / binWidth + 1];
    sortedPoints.forEach(points -> counts[Math.max(0, maxPoints - points.intValue()) / binWidth]++);
    int maxCount = Math.max(1, Arrays.stream(counts).max().orElse(0));
    List<HistogramBar> bars = new ArrayList<>();
    for (int i = 0; i < counts.length; i++) {
      int to = maxPoints - i * binWidth;
      int from = Math.max(0, to - binWidth + 1);
      bars.addFirst(
          new HistogramBar(
              from == to ? String.valueOf(to) : from + "–" + to,
              counts[i],
              counts[i] * 100 / maxCount));
    }
    return bars;
  }

  private static String formatMean(List<BigDecimal> points) {
    return points.isEmpty()
        ? "–"
        : DecimalNumbers.formatNumber(
            points.stream()
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(BigDecimal.valueOf(points.size()), 1, RoundingMode.HALF_UP));
  }
}
