package lockstep.grader.submission;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import lockstep.grader.model.SubmissionTiming;
import lockstep.io.LockstepException;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** The input directory or zip file of a grading run, grouped into submissions by its file names. */
public final class ClassDownload implements Closeable {
  private final Closeable source;
  private final DownloadKind kind;
  private final List<RawSubmission> submissions = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private ClassDownload(Closeable source, RecognizedLayout layout, Path input) {
    if (layout.entries().isEmpty()) {
      throw new LockstepException(input + " contains no submission.");
    }
    this.source = source;
    kind = layout.kind();
    layout
        .skippedNames()
        .forEach(name -> notes.add(name + " is not a submission and was skipped."));
    layout.entries().stream()
        .collect(groupingBy(entry -> entry.identity().id(), TreeMap::new, Collectors.toList()))
        .values()
        .forEach(entries -> submissions.add(createSubmission(entries)));
  }

  /**
   * Opens a download.
   *
   * @param input a directory or a zip file
   * @param outputDirectory is skipped if it is inside {@code input}
   * @param moduleNames the course's module directories, by which a single project is recognized
   * @throws LockstepException if {@code input} is neither, has an ambiguous layout or contains no
   *     submission
   */
  public static ClassDownload open(
      Path input, Path outputDirectory, Set<String> moduleNames, KnownStudents students)
      throws IOException {
    Path realPath = input.toRealPath();
    if (Files.isDirectory(realPath)) {
      FileNode root =
          new DiskNode(
              realPath,
              Files.exists(outputDirectory) ? outputDirectory.toRealPath() : outputDirectory);
      return new ClassDownload(() -> {}, RecognizedLayout.of(root, moduleNames, students), input);
    }
    ZipFile zip;
    try {
      zip = ZipFile.builder().setPath(realPath).get();
    } catch (IOException e) {
      throw new LockstepException(input + " is neither a directory nor a valid zip file.", e);
    }
    try {
      FileNode root =
          ArchiveNode.of(ArchiveFormat.stripExtension(String.valueOf(realPath.getFileName())), zip);
      return new ClassDownload(zip, RecognizedLayout.of(root, moduleNames, students), input);
    } catch (IOException | RuntimeException e) {
      zip.close();
      throw e;
    }
  }

  public DownloadKind getKind() {
    return kind;
  }

  /** Returns the submissions, sorted by id. */
  public List<RawSubmission> getSubmissions() {
    return List.copyOf(submissions);
  }

  /** Returns a message for each entry that is not graded: a document or an earlier attempt. */
  public List<String> getNotes() {
    return List.copyOf(notes);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  /** Combines the entries of one id. Only the latest attempt counts. */
  private RawSubmission createSubmission(List<ParsedEntry> entries) {
    StudentIdentity identity = entries.getFirst().identity();
    List<String> names =
        entries.stream().map(entry -> String.valueOf(entry.identity().name())).distinct().toList();
    List<String> attempts = entries.stream().map(ParsedEntry::attempt).distinct().toList();
    if (names.size() > 1) {
      return createUncertainSubmission(
          entries,
          "The id %s appears with two names: %s and %s."
              .formatted(identity.id(), names.get(0), names.get(1)));
    }
    if (attempts.size() > 1
        && entries.stream().anyMatch(entry -> entry.timing().submittedAt() == null)) {
      return createUncertainSubmission(
          entries,
          "The order of the attempts is ambiguous: %s. Delete all but the latest from the download."
              .formatted(String.join("; ", attempts)));
    }
    ParsedEntry latest =
        Collections.max(
            entries, Comparator.comparing(entry -> String.valueOf(entry.timing().submittedAt())));
    if (attempts.size() > 1) {
      notes.add(
          "%s has %d attempts. The latest, %s, was graded. Not graded: %s."
              .formatted(
                  identity.name() == null
                      ? identity.id()
                      : identity.name() + " (" + identity.id() + ")",
                  attempts.size(),
                  latest.attempt(),
                  attempts.stream()
                      .filter(attempt -> !attempt.equals(latest.attempt()))
                      .collect(joining("; "))));
    }
    List<ParsedEntry> gradedEntries =
        entries.stream().filter(entry -> entry.attempt().equals(latest.attempt())).toList();
    return new RawSubmission(
        Collections.min(
            gradedEntries.stream().map(ParsedEntry::identity).toList(),
            Comparator.comparingInt(
                candidate -> FeedbackAttachment.getRank(candidate.feedbackPath()))),
        gradedEntries.stream().map(ParsedEntry::node).toList(),
        latest.timing());
  }

  private static RawSubmission createUncertainSubmission(
      List<ParsedEntry> entries, String reviewReason) {
    return new RawSubmission(
        entries.getFirst().identity().withReviewReason(reviewReason),
        entries.stream().map(ParsedEntry::node).toList(),
        SubmissionTiming.UNKNOWN);
  }
}
