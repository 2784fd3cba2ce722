package lockstep.grader.report;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lockstep.grader.gradebook.GradebookRoster;
import lockstep.grader.gradebook.ScaledGrade;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.store.GradingOutputDirectory;
import lockstep.grader.store.OutputTransaction;
import lockstep.grader.store.StoredSubmission;
import lockstep.grader.submission.FeedbackAttachment;
import lockstep.io.VersionedJson;
import lockstep.io.ZipWriter;

/** Stages the files that people read or upload. */
public final class OutputWriter {
  private final ClassReport report;
  private final GradebookRoster roster;
  private final OutputTransaction transaction;
  private final ReportRenderer renderer;

  public OutputWriter(ClassReport report, GradebookRoster roster, OutputTransaction transaction)
      throws IOException {
    this.report = report;
    this.roster = roster;
    this.transaction = transaction;
    renderer = new ReportRenderer(report.assignment());
  }

  /**
   * Stages the CSV files first, because they are the most likely to be open in another program.
   *
   * @param notes the notes to show in the report; this method adds to them
   */
  public void stageOutputs(Optional<byte[]> gradebook, List<String> notes) throws IOException {
    transaction.stageFile(GradingOutputDirectory.GRADES_FILE, GradesCsv.of(report.toClassGrades()));
    if (gradebook.isPresent()) {
      transaction.stageFile(GradingOutputDirectory.GRADEBOOK_FILE, gradebook.get());
    }
    Map<String, List<StudentRecord>> recipientsByUploadPath = new TreeMap<>();
    for (StudentRecord studentRecord : report.records()) {
      String id = studentRecord.grade().id();
      transaction.stageFile(
          GradingOutputDirectory.getRecordPath(id), VersionedJson.toBytes(studentRecord));
      transaction.stageFile(
          GradingOutputDirectory.getStaffPagePath(id),
          renderer.renderStaffPage(report, studentRecord, findScaledGrade(studentRecord)));
      if (studentRecord.hasFeedback()) {
        transaction.stageFile(
            GradingOutputDirectory.getFeedbackPath(id),
            renderFeedback(studentRecord, studentRecord.grade()));
        findUploadPath(studentRecord.grade())
            .ifPresent(
                path ->
                    recipientsByUploadPath
                        .computeIfAbsent(path, key -> new ArrayList<>())
                        .add(studentRecord));
      }
    }
    transaction.stageFile(
        GradingOutputDirectory.FEEDBACK_FILE, createFeedbackZip(recipientsByUploadPath, notes));
    new JplagDirectory(transaction, report.assignment()).stageFiles(report.submissions().values());
    transaction.stageFile(
        GradingOutputDirectory.REPORT_FILE, renderer.renderClassReport(report, notes));
  }

  private byte[] createFeedbackZip(
      Map<String, List<StudentRecord>> recipientsByUploadPath, List<String> notes)
      throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (Map.Entry<String, List<StudentRecord>> upload : recipientsByUploadPath.entrySet()) {
      List<StudentRecord> recipients = upload.getValue();
      StudentRecord first = recipients.getFirst();
      String group =
          Optional.ofNullable(report.submissions().get(first.grade().id()))
              .map(submission -> submission.identity().group())
              .orElse("Your group");
      if (recipients.stream()
              .map(recipient -> recipient.grade().withIdentity("", ""))
              .distinct()
              .count()
          == 1) {
        StudentGrade grade =
            recipients.size() == 1 ? first.grade() : first.grade().withIdentity(group, "");
        files.put(
            upload.getKey(),
            FeedbackAttachment.encode(upload.getKey(), renderFeedback(first, grade)));
      } else {
        notes.add(
            "feedback.zip has no file for %s, because all of them would receive the same file and their feedback differs. Send each their page from feedback/."
                .formatted(
                    recipients.stream()
                        .map(recipient -> recipient.grade().formatStudent())
                        .collect(joining(", "))));
      }
    }
    return ZipWriter.toBytes(files);
  }

  private byte[] renderFeedback(StudentRecord studentRecord, StudentGrade displayedGrade) {
    StoredSubmission submission = report.submissions().get(studentRecord.grade().id());
    // Other review reasons may name another student, points or a hidden check.
    boolean concernsOnlyOwnFiles =
        submission != null
            && submission.identity().reviewReason() == null
            && !submission.input().equals(GradingOutputDirectory.UNKNOWN_INPUT)
            && studentRecord.result().status() == GradingStatus.NEEDS_REVIEW
            && studentRecord.result().exercises().isEmpty();
    return renderer.renderFeedback(
        studentRecord.withGrade(displayedGrade),
        findScaledGrade(studentRecord),
        concernsOnlyOwnFiles ? studentRecord.result().cause() : "");
  }

  private Optional<String> findUploadPath(StudentGrade grade) {
    return Optional.ofNullable(report.submissions().get(grade.id()))
        .flatMap(
            submission -> roster.findUploadPath(submission.identity(), grade.points() != null));
  }

  private Optional<ScaledGrade> findScaledGrade(StudentRecord studentRecord) {
    return Optional.ofNullable(studentRecord.grade().points())
        .flatMap(
            points ->
                roster.findScaledGrade(
                    studentRecord.grade().id(), points, studentRecord.maxPoints()));
  }
}
