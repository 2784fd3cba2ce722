package lockstep.cli.format;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lockstep.quiz.ContentBlock;
import lockstep.quiz.ContentBlock.Listing;
import lockstep.quiz.ContentBlock.Paragraph;
import lockstep.quiz.ContentBlock.RowTable;
import lockstep.quiz.ContentBlock.StepTable;
import lockstep.quiz.Question;

/** Formats quiz questions for a terminal. */
public final class QuestionFormatter {
  private static final int INDENT = 2;
  private static final int LINE_WIDTH = 76;
  private static final Pattern WRAPPED_LINE =
      Pattern.compile("\\S.{0,%d}(?=\\s|$)|\\S+".formatted(LINE_WIDTH - 1));

  private QuestionFormatter() {}

  public static StyledText formatRules() {
    StyledText text = new StyledText().addLine("These rules apply:");
    Question.DATABASE_RULES.forEach(
        rule -> text.append(formatBlocks(List.of(new Paragraph(rule)))));
    return text;
  }

  public static StyledText formatQuestion(Question question, int number, int count) {
    String heading =
        "Question %d of %d (exercise %s)".formatted(number, count, question.exerciseId());
    StyledText text =
        new StyledText()
            .addLine()
            .addLine(TextStyle.BOLD_TEXT.apply(heading))
            .append(formatBlocks(question.body()))
            .addLine();
    for (int index = 0; index < question.choices().size(); index++) {
      String choice = formatBlock(question.choices().get(index)).replace("\n", "\n    ");
      text.addBlock(INDENT, TextStyle.PLAIN, Question.toLetter(index) + ".  " + choice);
    }
    return text.addLine();
  }

  public static StyledText formatExplanation(Question question, boolean isCorrect) {
    return new StyledText()
        .addLine(
            isCorrect
                ? TextStyle.SUCCESS.apply("Correct.")
                : TextStyle.FAILURE.apply("The correct choice is " + question.getKeyLetter() + "."),
            TextStyle.PLAIN.apply(" This is what happened when the code ran:"))
        .append(formatBlocks(question.proof()));
  }

  private static StyledText formatBlocks(List<ContentBlock> blocks) {
    StyledText text = new StyledText();
    blocks.forEach(block -> text.addLine().addBlock(INDENT, TextStyle.PLAIN, formatBlock(block)));
    return text;
  }

  private static String formatBlock(ContentBlock block) {
    return switch (block) {
      case Paragraph paragraph -> wrapText(paragraph.text());
      case Listing listing -> String.join("\n", listing.lines());
      case StepTable steps -> steps.timeline().toString();
      case RowTable table -> wrapText(table.caption() + ":") + "\n" + formatRows(table);
    };
  }

  private static String formatRows(RowTable table) {
    List<List<String>> rows = new ArrayList<>(table.rows());
    rows.addFirst(table.columns());
    StringBuilder format = new StringBuilder();
    for (int column = 0; column < table.columns().size(); column++) {
      int index = column;
      int width = rows.stream().mapToInt(row -> row.get(index).length()).max().orElseThrow();
      format.append("  %-").append(width).append('s');
    }
    return rows.stream()
            .map(row -> String.format(format.toString(), row.toArray()))
            .collect(Collectors.joining("\n"))
        + (table.rows().isEmpty() ? "\n  (no rows)" : "");
  }

  private static String wrapText(String text) {
    return WRAPPED_LINE
        .matcher(text)
        .results()
        .map(line -> line.group())
        .collect(Collectors.joining("\n"));
  }
}
