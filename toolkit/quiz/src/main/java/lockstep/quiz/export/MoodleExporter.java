package lockstep.quiz.export;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import lockstep.quiz.Question;
import lockstep.quiz.QuizPaper;

/** Writes a paper in the Moodle XML format, as one category of a question bank. */
record MoodleExporter(QuizRenderer renderer) {
  byte[] export(QuizPaper paper) throws IOException {
    // In a category's path, a single slash starts a subcategory.
    String category = "$course$/top/" + paper.title().replace("/", "//");
    XmlElement quiz =
        XmlElement.of("quiz")
            .add(
                XmlElement.of("question", "type", "category")
                    .add(createText(XmlElement.of("category"), category)),
                XmlElement.of("question", "type", "description")
                    .add(
                        createText(XmlElement.of("name"), "000 Rules of the database"),
                        createHtml("questiontext", renderer.renderRules())));
    for (int index = 0; index < paper.questions().size(); index++) {
      quiz = quiz.add(createQuestion(paper.questions().get(index), index + 1));
    }
    return quiz.toDocument();
  }

  private XmlElement createQuestion(Question question, int number) {
    String name = String.format(Locale.ROOT, "%03d %s", number, question.kind().getTitle());
    XmlElement element =
        XmlElement.of("question", "type", "multichoice")
            .add(
                createText(XmlElement.of("name"), name),
                createHtml("questiontext", renderer.renderBlocks(question.body())),
                createHtml("generalfeedback", renderer.renderBlocks(question.proof())),
                XmlElement.of("defaultgrade").withText("1"),
                XmlElement.of("single").withText("true"),
                XmlElement.of("shuffleanswers").withText("0"),
                XmlElement.of("answernumbering").withText("ABCD"));
    for (int index = 0; index < question.choices().size(); index++) {
      String fraction = index == question.keyIndex() ? "100" : "0";
      element =
          element.add(
              createText(
                  XmlElement.of("answer", "fraction", fraction, "format", "html"),
                  renderer.renderBlocks(List.of(question.choices().get(index)))));
    }
    return element;
  }

  private static XmlElement createHtml(String name, String html) {
    return createText(XmlElement.of(name, "format", "html"), html);
  }

  private static XmlElement createText(XmlElement parent, String text) {
    return parent.add(XmlElement.of("text").withText(text));
  }
}
