package lockstep.grader.gradebook;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import lockstep.course.Course;
import lockstep.grader.ShopCourseFixture;
import lockstep.grader.submission.RawSubmission;
import lockstep.grader.submission.StudentIdentity;
import lockstep.io.ZipWriter;

/** Resolves downloads of empty files against a gradebook, without running any code. */
record DownloadFixture(Path directory, Course course) {
  static DownloadFixture createIn(Path directory) throws IOException {
    return new DownloadFixture(directory, ShopCourseFixture.copyInto(directory).loadCourse());
  }

  Gradebook readGradebook(String text, String column) throws IOException {
    return Gradebook.read(
        Files.writeString(directory.resolve("export.csv"), text), column, Optional.empty());
  }

  void writeIdsFile(String text) throws IOException {
    ShopCourseFixture.writeFile(directory.resolve("out/ids.csv"), text);
  }

  /** Returns a closed download, of which only the names can be read. */
  ResolvedDownload resolveDownload(Optional<Gradebook> gradebook, Collection<String> paths)
      throws IOException {
    Path zip = directory.resolve("download.zip");
    Files.write(
        zip,
        ZipWriter.toBytes(
            paths.stream().collect(Collectors.toMap(path -> path, path -> new byte[0]))));
    try (ResolvedDownload download =
        ResolvedDownload.open(course, zip, directory.resolve("out"), gradebook, Optional.empty())) {
      return download;
    }
  }

  static List<StudentIdentity> getIdentities(ResolvedDownload download) {
    return download.getSubmissions().stream().map(RawSubmission::getIdentity).toList();
  }

  static Optional<String> findReviewReason(StudentIdentity identity, GradebookRoster roster) {
    return Optional.ofNullable(identity.reviewReason())
        .or(() -> roster.findReviewReason(identity.id()));
  }
}
