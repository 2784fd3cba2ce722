package lockstep.quiz.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lockstep.quiz.ContentBlock;
import lockstep.quiz.QuizPaper;

/** Renders self-contained pages, and the HTML fragments that the export formats embed. */
public final class QuizRenderer {
  private final TemplateEngine templates =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, QuizRenderer.class.getClassLoader(), "lockstep.quiz.export.jte");
  private final String css;

  public QuizRenderer() throws IOException {
    try (InputStream in = QuizRenderer.class.getResourceAsStream("quiz.css")) {
      css = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    }
  }

  /** Returns the contents of the four files of an exam paper, by file name. */
  public Map<String, byte[]> renderFiles(QuizPaper paper, long seed) throws IOException {
    return Map.of(
        "quiz.html", renderPaper(paper),
        "key.html", renderKey(paper, seed),
        "moodle.xml", new MoodleExporter(this).export(paper),
        "qti.zip", new QtiExporter(this).export(paper));
  }

  /** Returns the page for the student. It has neither the keys nor the seed. */
  public byte[] renderPaper(QuizPaper paper) {
    return renderTemplate("paper.jte", Map.of("paper", paper, "css", css)).getBytes(UTF_8);
  }

  public byte[] renderKey(QuizPaper paper, long seed) {
    return renderTemplate("key.jte", Map.of("paper", paper, "css", css, "seed", seed))
        .getBytes(UTF_8);
  }

  String renderBlocks(List<ContentBlock> blocks) {
    return renderTemplate("blocks.jte", Map.of("blocks", blocks)).strip();
  }

  String renderRules() {
    return renderTemplate("rules.jte", Map.of()).strip();
  }

  private String renderTemplate(String template, Map<String, Object> parameters) {
    StringOutput html = new StringOutput();
    templates.render(template, parameters, html);
    return html.toString();
  }
}
