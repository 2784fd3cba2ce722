package lockstep.quiz.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import lockstep.quiz.ContentBlock.Listing;
import lockstep.quiz.ContentBlock.Paragraph;
import lockstep.quiz.ContentBlock.RowTable;
import lockstep.quiz.ContentBlock.StepTable;
import lockstep.quiz.Question;
import lockstep.quiz.QuestionKind;
import lockstep.quiz.QuizPaper;
import lockstep.race.timeline.Timeline;
import lockstep.race.timeline.Timeline.Event;
import lockstep.race.timeline.Timeline.Kind;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class QuizRendererTest {
  private static final String MARKUP = "a < b && <script>x</script> ]]> &amp; é";
  private static final long SEED = 8_675_309;
  private static final QuizPaper PAPER =
      new QuizPaper(
          "Quiz <1/2> \"A\"",
          List.of(
              new Question(
                  QuestionKind.FIX,
                  "1.1",
                  "identity",
                  List.of(
                      new Listing(List.of(MARKUP, "\u0001")),
                      new RowTable(MARKUP, List.of(MARKUP), List.of(List.of(MARKUP))),
                      new StepTable(
                          new Timeline(
                              List.of(MARKUP),
                              List.of(new Event(0, 1, Kind.STEP, MARKUP, MARKUP, MARKUP))))),
                  List.of(new Paragraph("first"), new Paragraph(MARKUP), new Paragraph("third")),
                  1,
                  List.of(new Paragraph("the proof")))));

  private static Map<String, byte[]> files;

  @BeforeAll
  static void renderFiles() throws IOException {
    files = new QuizRenderer().renderFiles(PAPER, SEED);
  }

  @Test
  void onlyTheKeyHasTheProofAndTheSeed() {
    String paper = new String(files.get("quiz.html"), UTF_8);

    assertThat(paper).doesNotContain("<script>", "the proof", "" + SEED, "Key");
    assertThat(Jsoup.parse(paper).select("ol.choices li").eachText())
        .containsExactly("first", MARKUP, "third");
    assertThat(new String(files.get("key.html"), UTF_8))
        .contains("the proof", "" + SEED, "Key to question 1: B")
        .doesNotContain("<script>");
  }

  @Test
  void moodleQuestionHasOneChoiceWithFullCredit() throws XPathExpressionException {
    byte[] xml = files.get("moodle.xml");
    String question = "/quiz/question[@type='multichoice'][single='true']";

    assertThat(evaluateXpath(xml, "/quiz/question[1]/category/text"))
        .isEqualTo("$course$/top/Quiz <1//2> \"A\"");
    assertThat(evaluateXpath(xml, "count(" + question + "/answer[@fraction='0'])")).isEqualTo("2");
    assertThat(Jsoup.parse(evaluateXpath(xml, question + "/answer[@fraction='100']/text")).text())
        .isEqualTo(MARKUP);
    assertThat(evaluateXpath(xml, question + "/questiontext[@format='html']/text"))
        .contains("&lt;script&gt;")
        .doesNotContain("<script>");
  }

  @Test
  void qtiManifestNamesAnAssessmentThatScoresTheKey() throws Exception {
    Map<String, byte[]> entries = new HashMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(files.get("qti.zip")))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        assertThat(entry.getTimeLocal().getYear()).as("the fixed year").isEqualTo(2000);
        entries.put(entry.getName(), zip.readAllBytes());
      }
    }
    byte[] xml =
        entries.get(
            evaluateXpath(entries.get("imsmanifest.xml"), "//*[@type='imsqti_xmlv1p2']/*/@href"));

    String keyId = evaluateXpath(xml, "//*[*[@varname='SCORE']='100']//*[@respident]");
    assertThat(Jsoup.parse(evaluateXpath(xml, "//*[@ident='" + keyId + "']")).text())
        .isEqualTo(MARKUP);
    assertThat(evaluateXpath(xml, "/*/*/@title")).isEqualTo(PAPER.title());
    assertThat(evaluateXpath(xml, "//*[@ident=//@linkrefid]")).contains("the proof");
  }

  private static String evaluateXpath(byte[] xml, String expression)
      throws XPathExpressionException {
    return XPathFactory.newDefaultInstance()
        .newXPath()
        .evaluate(expression, new InputSource(new ByteArrayInputStream(xml)));
  }
}
