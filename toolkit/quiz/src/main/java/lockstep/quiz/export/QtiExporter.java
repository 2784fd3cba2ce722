package lockstep.quiz.export;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lockstep.io.Sha256;
import lockstep.io.ZipWriter;
import lockstep.quiz.Question;
import lockstep.quiz.QuizPaper;

/** Writes a paper as a QTI 1.2 content package, with the metadata fields that Canvas reads. */
record QtiExporter(QuizRenderer renderer) {
  private static final String RESPONSE_ID = "response1";
  private static final String FEEDBACK_ID = "general_fb";

  byte[] export(QuizPaper paper) throws IOException {
    // Canvas overwrites earlier imports that have the same identifiers.
    String paperId = "quiz_" + Sha256.hash(renderer.renderPaper(paper)).substring(0, 16);
    XmlElement section =
        XmlElement.of("section", "ident", "root_section")
            .add(
                createItem(paperId + "_0", "Rules of the database", "text_only_question", "0")
                    .add(
                        XmlElement.of("presentation").add(createMaterial(renderer.renderRules()))));
    for (int index = 0; index < paper.questions().size(); index++) {
      section = section.add(createQuestion(paper.questions().get(index), paperId, index + 1));
    }
    XmlElement assessment =
        XmlElement.of("questestinterop", "xmlns", "http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
            .add(
                XmlElement.of("assessment", "ident", paperId, "title", paper.title()).add(section));
    String path = paperId + "/" + paperId + ".xml";
    XmlElement resource =
        XmlElement.of("resource", "identifier", paperId, "type", "imsqti_xmlv1p2", "href", path)
            .add(XmlElement.of("file", "href", path));
    XmlElement manifest =
        XmlElement.of(
                "manifest",
                "identifier",
                paperId + "_manifest",
                "xmlns",
                "http://www.imsglobal.org/xsd/imscp_v1p1")
            .add(XmlElement.of("organizations"), XmlElement.of("resources").add(resource));
    return ZipWriter.toReproducibleBytes(
        new TreeMap<>(
            Map.of("imsmanifest.xml", manifest.toDocument(), path, assessment.toDocument())));
  }

  private XmlElement createQuestion(Question question, String paperId, int number) {
    XmlElement choices = XmlElement.of("render_choice");
    for (int index = 0; index < question.choices().size(); index++) {
      choices =
          choices.add(
              XmlElement.of("response_label", "ident", toChoiceId(number, index))
                  .add(
                      createMaterial(
                          renderer.renderBlocks(List.of(question.choices().get(index))))));
    }
    return createItem(paperId + "_" + number, "Question " + number, "multiple_choice_question", "1")
        .add(
            XmlElement.of("presentation")
                .add(
                    createMaterial(renderer.renderBlocks(question.body())),
                    XmlElement.of("response_lid", "ident", RESPONSE_ID, "rcardinality", "Single")
                        .add(choices)),
            createScoring(toChoiceId(number, question.keyIndex())),
            XmlElement.of("itemfeedback", "ident", FEEDBACK_ID)
                .add(
                    XmlElement.of("flow_mat")
                        .add(createMaterial(renderer.renderBlocks(question.proof())))));
  }

  private static XmlElement createScoring(String keyId) {
    XmlElement score =
        XmlElement.of(
            "decvar", "varname", "SCORE", "vartype", "Decimal", "minvalue", "0", "maxvalue", "100");
    return XmlElement.of("resprocessing")
        .add(
            XmlElement.of("outcomes").add(score),
            XmlElement.of("respcondition", "continue", "Yes")
                .add(
                    XmlElement.of("conditionvar").add(XmlElement.of("other")),
                    XmlElement.of(
                        "displayfeedback", "feedbacktype", "Response", "linkrefid", FEEDBACK_ID)),
            XmlElement.of("respcondition", "continue", "No")
                .add(
                    XmlElement.of("conditionvar")
                        .add(XmlElement.of("varequal", "respident", RESPONSE_ID).withText(keyId)),
                    XmlElement.of("setvar", "action", "Set", "varname", "SCORE").withText("100")));
  }

  private static XmlElement createItem(String id, String title, String type, String points) {
    return XmlElement.of("item", "ident", id, "title", title)
        .add(
            XmlElement.of("itemmetadata")
                .add(
                    XmlElement.of("qtimetadata")
                        .add(
                            createField("question_type", type),
                            createField("points_possible", points))));
  }

  private static XmlElement createField(String label, String entry) {
    return XmlElement.of("qtimetadatafield")
        .add(
            XmlElement.of("fieldlabel").withText(label),
            XmlElement.of("fieldentry").withText(entry));
  }

  private static XmlElement createMaterial(String html) {
    return XmlElement.of("material")
        .add(XmlElement.of("mattext", "texttype", "text/html").withText(html));
  }

  private static String toChoiceId(int questionNumber, int choiceIndex) {
    return String.valueOf(questionNumber * 10 + choiceIndex + 1);
  }
}
