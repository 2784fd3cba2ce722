package lockstep.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.grader.execution.Assignment;
import lockstep.grader.gradebook.ScaledGrade;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.StudentRecord;
import org.apache.commons.io.IOUtils;

/** Renders feedback pages, staff pages and the class report as self-contained HTML files. */
public final class ReportRenderer {
  private final TemplateEngine templates =
      TemplateEngine.createPrecompiled(
          null,
          ContentType.Html,
          ReportRenderer.class.getClassLoader(),
          "lockstep.grader.report.jte");
  private final Assignment assignment;
  private final String css;

  public ReportRenderer(Assignment assignment) throws IOException {
    this.assignment = assignment;
    css =
        IOUtils.resourceToString("/lockstep/support/host/palette.css", UTF_8)
            + IOUtils.resourceToString("/lockstep/grader/report/pages.css", UTF_8);
  }

  /**
   * Renders the page for the student.
   *
   * @param reviewReason why the submission is in review, if the student may read that; else empty
   */
  public byte[] renderFeedback(
      StudentRecord studentRecord, Optional<ScaledGrade> scaledGrade, String reviewReason) {
    return renderTemplate(
        "feedback.jte",
        Map.of(
            "studentRecord",
            studentRecord,
            "scaledGrade",
            scaledGrade,
            "reviewReason",
            reviewReason));
  }

  byte[] renderStaffPage(
      ClassReport report, StudentRecord studentRecord, Optional<ScaledGrade> scaledGrade) {
    return renderTemplate(
        "staff.jte",
        Map.of("report", report, "studentRecord", studentRecord, "scaledGrade", scaledGrade));
  }

  byte[] renderClassReport(ClassReport report, List<String> notes) {
    ClassGrades grades = report.toClassGrades();
    return renderTemplate(
        "report.jte",
        Map.of(
            "report",
            report,
            "grades",
            grades,
            "distribution",
            new GradeDistribution(grades),
            "passRates",
            new PassRates(report.records()),
            "notes",
            notes));
  }

  private byte[] renderTemplate(String template, Map<String, Object> values) {
    Map<String, Object> parameters = new HashMap<>(values);
    parameters.putAll(Map.of("css", css, "assignment", assignment));
    StringOutput html = new StringOutput();
    templates.render(template, parameters, html);
    return html.toString().getBytes(UTF_8);
  }
}
