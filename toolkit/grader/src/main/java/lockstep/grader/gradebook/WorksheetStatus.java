package lockstep.grader.gradebook;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import lockstep.grader.csv.CsvDocument;
import lockstep.grader.model.SubmissionTiming;
import lockstep.grader.submission.LocalizedTimeParser;

/**
 * The state of a submission in a Moodle worksheet.
 *
 * @param text the state and remarks such as "2 days late", translated and joined by " - "
 * @param submittedAt the translated time of the submission
 */
record WorksheetStatus(String text, String submittedAt) {
  static final WorksheetStatus NONE = new WorksheetStatus("", "");

  // Translations keep the parentheses of "Draft (not submitted)", which no other state has.
  private static final String UNSUBMITTED_REGEX =
      ".*\\(.*\\).*|draft|no submission|reopened|.*ge?öffnet|r[eé]+ouvert|rouvert|reabierto|reaberto"
          + "|reobert|riapert[oa]|heropend|genåbnet|gjenåpnet|.*öppnad.*|再オープン|.*重新(開啟|开启|开放)"
          + "|vėl atidarytas|dibuka kembali|أُعيد فتحه";

  /** Returns why the files in the download are not the student's final submission. */
  Optional<String> findReviewReason() {
    return splitParts().getFirst().matches(UNSUBMITTED_REGEX)
        ? Optional.of(
            "The files were not submitted for grading: the status in the worksheet is '%s'."
                .formatted(text))
        : Optional.empty();
  }

  SubmissionTiming getTiming() {
    // The other remarks with numbers, on extensions and overdue drafts, contain a colon.
    Optional<String> lateRemark =
        splitParts().stream()
            .skip(1)
            .filter(part -> part.matches("[^:]*\\d[^:]*") && !part.endsWith("early"))
            .findFirst();
    return new SubmissionTiming(
        LocalizedTimeParser.parseDateTime(submittedAt).map(LocalDateTime::toString).orElse(null),
        lateRemark.isPresent(),
        lateRemark
            .flatMap(LocalizedTimeParser::parseDuration)
            .map(Duration::toSeconds)
            .orElse(null));
  }

  private List<String> splitParts() {
    return List.of(CsvDocument.normalizeHeader(text).split(" [-–] ", -1));
  }
}
