package lockstep.grader.sample;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lockstep.grader.model.GradingStatus;

/**
 * A generated student, with all inputs that determine the grade.
 *
 * @param variants the submitted code by exercise id, in course order
 */
record SyntheticStudent(
    SyntheticIdentity identity,
    Map<String, ExerciseVariant> variants,
    SourceFileFormat sourceFormat,
    PackagingKind packaging) {

  /** Returns the student's entries in the download; none if another group member uploads them. */
  Map<String, byte[]> createEntries(DownloadLayout layout) throws IOException {
    if (identity.getSubmitterIndex() != identity.index()) {
      return Map.of();
    }
    Map<String, String> texts = new TreeMap<>();
    variants.values().forEach(variant -> texts.putAll(variant.texts()));
    Map<String, byte[]> uploads = packaging.packageFiles(sourceFormat.encodeFiles(texts));
    Map<String, byte[]> entries =
        new TreeMap<>(layout.createEntries(identity, identity.getSubmissionTime(), uploads));
    if (layout.exportsEveryAttempt() && identity.hasEarlierAttempt() && !uploads.isEmpty()) {
      texts.replaceAll((path, text) -> text + "unfinished");
      entries.putAll(
          layout.createEntries(
              identity,
              identity.getSubmissionTime().minusDays(3),
              PackagingKind.PACK.packageFiles(SourceFileFormat.PLAIN.encodeFiles(texts))));
    }
    return entries;
  }

  SyntheticStudent withIdentity(SyntheticIdentity member) {
    return new SyntheticStudent(member, variants, sourceFormat, packaging);
  }

  /** Returns the expected status, total and exercise points in {@code marks.csv}. */
  List<String> getExpectedRow(boolean isAmbiguous) {
    GradingStatus status = isAmbiguous ? GradingStatus.NEEDS_REVIEW : packaging.getExpectedStatus();
    List<Integer> points = variants.values().stream().map(ExerciseVariant::points).toList();
    Stream<String> cells =
        Stream.concat(Stream.of(points.stream().mapToInt(Integer::intValue).sum()), points.stream())
            .map(number -> status == GradingStatus.GRADED ? number.toString() : "");
    return Stream.concat(Stream.of(status.getLabel()), cells).toList();
  }

  String describeInputs() {
    return packaging
        + ", "
        + sourceFormat
        + ", "
        + variants.values().stream().map(ExerciseVariant::kind).toList();
  }
}
