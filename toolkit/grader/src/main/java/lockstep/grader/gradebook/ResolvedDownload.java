package lockstep.grader.gradebook;

import static java.util.stream.Collectors.toSet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.grader.submission.ClassDownload;
import lockstep.grader.submission.DownloadKind;
import lockstep.grader.submission.RawSubmission;
import lockstep.grader.submission.StudentIdentity;
import lockstep.io.LockstepException;

/** A download whose submissions are assigned to students with the gradebook and the ids file. */
public final class ResolvedDownload implements Closeable {
  /** The name of the ids file that is read from the output directory by default. */
  public static final String IDS_FILE = "ids.csv";

  private final ClassDownload download;
  private final GradebookIndex gradebook;
  private final SubmissionIdTable idTable;
  private final List<String> notes;
  private final List<RawSubmission> submissions;

  private ResolvedDownload(
      ClassDownload download, GradebookIndex gradebook, SubmissionIdTable idTable) {
    this.download = download;
    this.gradebook = gradebook;
    this.idTable = idTable;
    notes = new ArrayList<>(download.getNotes());
    submissions = resolveSubmissions();
  }

  /**
   * Opens a download.
   *
   * @param input a directory or a zip file
   * @param idsFile empty to use {@link #IDS_FILE} in {@code outputDirectory}, if it exists
   * @throws LockstepException if {@code input} or the ids file is invalid, or if an anonymous
   *     Canvas download is to fill a gradebook
   */
  public static ResolvedDownload open(
      Course course,
      Path input,
      Path outputDirectory,
      Optional<Gradebook> gradebook,
      Optional<Path> idsFile)
      throws IOException {
    GradebookIndex index =
        new GradebookIndex(gradebook.map(Gradebook::getEntries).orElse(List.of()));
    Optional<Path> file =
        idsFile.or(() -> Optional.of(outputDirectory.resolve(IDS_FILE)).filter(Files::exists));
    SubmissionIdTable idTable =
        file.isPresent() ? SubmissionIdTable.read(file.get(), index) : SubmissionIdTable.NONE;
    Set<String> moduleNames = course.modules().stream().map(CourseModule::name).collect(toSet());
    ClassDownload download = ClassDownload.open(input, outputDirectory, moduleNames, index);
    try {
      return new ResolvedDownload(download, index, idTable);
    } catch (RuntimeException e) {
      download.close();
      throw e;
    }
  }

  /** Returns one submission for each student or group member, sorted by id. */
  public List<RawSubmission> getSubmissions() {
    return submissions;
  }

  /** Returns the recognized layout, such as "a Canvas download". */
  public String getLayoutDescription() {
    return download.getKind().getDescription();
  }

  /** Returns a message for each entry that is not graded or was assigned by a part of its name. */
  public List<String> getNotes() {
    return List.copyOf(notes);
  }

  /**
   * Returns whether this download replaces a student of an earlier run: it has a submission of the
   * same student, or the same submission now belongs to other students or is ignored.
   */
  public boolean supersedes(StudentIdentity stored) {
    String storedRowId = getRowId(stored);
    return idTable.ignoresSubmission(stored.id())
        || submissions.stream()
            .map(RawSubmission::getIdentity)
            .anyMatch(
                identity ->
                    identity.id().equals(stored.id()) || getRowId(identity).equals(storedRowId))
        || download.getSubmissions().stream()
            .anyMatch(
                submission -> Objects.equals(submission.getIdentity().source(), stored.source()));
  }

  @Override
  public void close() throws IOException {
    download.close();
  }

  private String getRowId(StudentIdentity identity) {
    List<GradebookEntry> entries = gradebook.findByIdentity(identity);
    return entries.size() == 1 ? entries.getFirst().id() : identity.id();
  }

  private List<RawSubmission> resolveSubmissions() {
    Map<String, Set<String>> listedIds =
        idTable.matchSubmissions(download.getSubmissions(), notes::add);
    if (download.getKind() == DownloadKind.CANVAS_ANONYMOUS
        && !gradebook.isEmpty()
        && listedIds.isEmpty()) {
      throw new LockstepException(
          "An anonymous Canvas download cannot fill a gradebook, because the gradebook does not contain"
              + " the anonymous ids. Run the command without --gradebook and enter the points from"
              + " marks.csv in SpeedGrader, or download the submissions again after the names are visible.");
    }
    IdentityResolver resolver = new IdentityResolver(download.getKind(), gradebook, notes::add);
    Map<String, List<RawSubmission>> submissionsById = new TreeMap<>();
    for (RawSubmission submission : download.getSubmissions()) {
      StudentIdentity identity = submission.getIdentity();
      Set<String> ids = listedIds.getOrDefault(identity.id(), Set.of());
      if (ids.contains(SubmissionIdTable.IGNORE)) {
        notes.add(
            String.join(", ", submission.getEntryNames())
                + " was skipped, as the ids file states.");
        continue;
      }
      for (StudentIdentity student :
          ids.isEmpty()
              ? resolver.resolveFromGradebook(identity)
              : resolver.resolveFromIds(identity, ids, idTable.isGroupSet())) {
        submissionsById
            .computeIfAbsent(student.id(), id -> new ArrayList<>())
            .add(addWorksheetTiming(submission.withIdentity(student)));
      }
    }
    if (submissionsById.isEmpty()) {
      throw new LockstepException("The ids file ignores every submission in the download.");
    }
    return submissionsById.values().stream()
        .map(sameId -> sameId.size() == 1 ? sameId.getFirst() : RawSubmission.ofConflict(sameId))
        .toList();
  }

  private RawSubmission addWorksheetTiming(RawSubmission submission) {
    List<GradebookEntry> entries = gradebook.findByIdentity(submission.getIdentity());
    return entries.size() == 1 && entries.getFirst().participant() != null
        ? submission.withTiming(entries.getFirst().getStatus().getTiming())
        : submission;
  }
}
