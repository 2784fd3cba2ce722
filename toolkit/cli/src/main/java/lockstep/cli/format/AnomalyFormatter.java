package lockstep.cli.format;

import java.util.ArrayList;
import java.util.List;
import lockstep.race.anomaly.Anomaly;
import lockstep.race.anomaly.Anomaly.AnomalyResult;
import lockstep.race.anomaly.IsolationLevel;
import org.jline.utils.AttributedString;

/** Formats the table of anomalies by isolation level, and the timeline of one cell. */
public final class AnomalyFormatter {
  private static final String ROW_HEADING = "%-9s%-30s";
  private static final String LEGEND_ROW = "  %-10s%s";
  private static final String LEVEL_HEADINGS =
      """
      READ UN-   READ       REPEATABLE SERIAL-
      COMMITTED  COMMITTED  READ       IZABLE\
      """;

  private AnomalyFormatter() {}

  /**
   * Formats the table.
   *
   * @param results complete rows, each in the declaration order of {@link IsolationLevel}
   */
  public static StyledText formatTable(String databaseName, List<AnomalyResult> results) {
    StyledText text =
        new StyledText()
            .addLine(TextStyle.BOLD_TEXT.apply("Anomalies on " + databaseName))
            .addLine();
    LEVEL_HEADINGS.lines().forEach(line -> text.addLine(ROW_HEADING.formatted("", "") + line));
    List<Anomaly> anomalies = results.stream().map(AnomalyResult::anomaly).distinct().toList();
    for (Anomaly anomaly : anomalies) {
      List<AttributedString> row = new ArrayList<>();
      row.add(
          TextStyle.PLAIN.apply(
              ROW_HEADING.formatted(anomaly.getCode(), anomaly.getDisplayName())));
      results.stream()
          .filter(cell -> cell.anomaly() == anomaly)
          .forEach(cell -> row.add(formatOccurrence(cell)));
      text.addLine(row.toArray(AttributedString[]::new));
    }
    return text.addLine()
        .append(formatLegend(anomalies))
        .addLine()
        .addLine(
            "For the timeline of a cell: " + StyledText.LAUNCHER + " anomalies P4 read-committed");
  }

  public static StyledText formatCell(String databaseName, AnomalyResult result) {
    Anomaly anomaly = result.anomaly();
    String title =
        "%s (%s) at %s on %s"
            .formatted(
                anomaly.getCode(),
                anomaly.getDisplayName(),
                result.isolation().getSqlName(),
                databaseName);
    StyledText text =
        new StyledText()
            .addLine(TextStyle.BOLD_TEXT.apply(title))
            .addLine()
            .addBlock(
                0,
                TextStyle.PLAIN,
                result.timeline().events().isEmpty()
                    ? Anomaly.HIDDEN_TIMELINE_MESSAGE
                    : result.timeline().toString())
            .addLine();
    return result.occurs()
        ? text.addLine(
            TextStyle.FAILURE.apply("It occurs. "), TextStyle.PLAIN.apply(result.explanation()))
        : text.addLine(
                TextStyle.SUCCESS.apply("It does not occur. "),
                TextStyle.PLAIN.apply(
                    "This is one schedule; " + result.searchSummary() + " were explored."))
            .addLine(result.explanation());
  }

  private static StyledText formatLegend(List<Anomaly> anomalies) {
    StyledText text =
        new StyledText()
            .addLine("Each column is an isolation level. Each row runs two transactions, A and B.")
            .addLine(
                LEGEND_ROW.formatted(
                    "occurs", "At least one schedule of A and B produces the anomaly."))
            .addLine(LEGEND_ROW.formatted("-", "No schedule of A and B produces it."))
            .addLine()
            .addLine(
                "The codes, except \"offline\", are the names used in the research literature.");
    anomalies.forEach(
        anomaly -> text.addLine(LEGEND_ROW.formatted(anomaly.getCode(), describeAnomaly(anomaly))));
    return text;
  }

  private static String describeAnomaly(Anomaly anomaly) {
    return switch (anomaly) {
      case G0 -> "B overwrites a value that A has written but not yet committed.";
      case G1A -> "B reads a value that A then rolls back.";
      case G1B -> "B reads a value that A changes again before it commits.";
      case G1C -> "A and B each read a value that the other has not yet committed.";
      case OTV -> "B sees one of A's writes, but a later read misses another one.";
      case PMP -> "A repeats a query and finds a row that B has inserted in between.";
      case P4 -> "A and B read and then write one row, and one change is lost.";
      case G_SINGLE -> "A reads one row before B's commit and another row after it.";
      case G2_ITEM -> "A and B check a rule, update different rows, and together break it.";
      case G2 -> "A and B each find no matching row, and each inserts one.";
      case OFFLINE -> "As P4, but each user reads and writes in separate transactions.";
    };
  }

  private static AttributedString formatOccurrence(AnomalyResult result) {
    String label = result.occurs() ? "occurs" : "-";
    boolean lastColumn = result.isolation() == IsolationLevel.SERIALIZABLE;
    return (result.occurs() ? TextStyle.FAILURE : TextStyle.FAINT)
        .apply(lastColumn ? label : "%-11s".formatted(label));
  }
}
