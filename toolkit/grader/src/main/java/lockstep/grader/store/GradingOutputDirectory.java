package lockstep.grader.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.ExerciseGrade;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.model.SubmissionTiming;
import lockstep.grader.overrides.OverrideFiles;
import lockstep.grader.overrides.OverrideTable;
import lockstep.grader.submission.StudentIdentity;
import lockstep.io.AtomicFileWriter;
import lockstep.io.FileTrees;
import lockstep.io.FormatVersion;
import lockstep.io.LockstepException;
import lockstep.io.VersionedJson;

/** The directory that belongs to one assignment, and that each grading run adds to. */
public final class GradingOutputDirectory implements Closeable {
  public static final String GRADES_FILE = "marks.csv";
  public static final String GRADEBOOK_FILE = "gradebook-filled.csv";
  public static final String FEEDBACK_FILE = "feedback.zip";
  public static final String REPORT_FILE = "report.html";

  /** The value of {@link StoredSubmission#input} for a submission that release 1.0 graded. */
  public static final String UNKNOWN_INPUT = "";

  private static final String LOCK_FILE = ".lockstep-grading";
  private static final String LAST_RUN_FILE = "last-run.json";
  private static final String STATE_FILE = "assignment.json";
  private static final String SUBMISSIONS_DIRECTORY = "records/submissions";
  private static final String OUTPUT_NAME_REGEX =
      "(?i)marks\\.csv|report\\.html|feedback(\\.zip)?|records|jplag|(last-run|assignment)\\.json|gradebook-filled\\.csv";

  private final Path directory;
  private final Path workDirectory;
  private final FileChannel lock;
  private final Optional<ClassGrades> lastRun;
  private final Optional<AssignmentState> state;

  /** Results that a run has computed but not yet committed. */
  record PendingResults(int format, List<ExerciseGrade> exercises) {}

  private GradingOutputDirectory(Path directory, FileChannel lock) throws IOException {
    this.directory = directory;
    this.lock = lock;
    workDirectory = directory.resolve(".lockstep-work");
    lastRun = VersionedJson.readIfExists(directory.resolve(LAST_RUN_FILE), ClassGrades.class);
    state = VersionedJson.readIfExists(directory.resolve(STATE_FILE), AssignmentState.class);
    requireWritable(directory.resolve(GRADES_FILE));
    requireWritable(directory.resolve(GRADEBOOK_FILE));
  }

  /**
   * Creates or opens {@code directory} and locks it until {@link #close}.
   *
   * @throws LockstepException if it is locked, if a stored file is unreadable, if a CSV output is
   *     open in another program, or if it is new and already has a file with an output's name
   */
  public static GradingOutputDirectory open(Path directory) throws IOException {
    if (Files.isRegularFile(directory)) {
      throw new LockstepException(directory + " is a file, but --out must be a directory.");
    }
    try (Stream<Path> entries = Files.list(Files.createDirectories(directory))) {
      Optional<Path> conflictingFile =
          entries
              .filter(entry -> String.valueOf(entry.getFileName()).matches(OUTPUT_NAME_REGEX))
              .findFirst();
      if (conflictingFile.isPresent()
          && !Files.exists(directory.resolve(LOCK_FILE))
          && !Files.exists(directory.resolve(LAST_RUN_FILE))) {
        throw new LockstepException(
            conflictingFile.get()
                + " exists and grade did not write it. Choose another directory with --out.");
      }
    }
    FileChannel lock =
        FileChannel.open(
            directory.resolve(LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (lock.tryLock() == null) {
        throw new LockstepException("Another run is grading into " + directory + ".");
      }
      return new GradingOutputDirectory(directory, lock);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  public static String getFeedbackPath(String studentId) {
    return "feedback/" + SafeFileNames.of(studentId) + ".html";
  }

  public static String getStaffPagePath(String studentId) {
    return "staff/" + SafeFileNames.of(studentId) + ".html";
  }

  public static String getRecordPath(String studentId) {
    return "records/" + SafeFileNames.of(studentId) + ".json";
  }

  /** Returns the grades of the last completed run. */
  public Optional<ClassGrades> getLastRun() {
    return lastRun;
  }

  /** Returns the stored state. It has no exercises until a run has completed. */
  public AssignmentState getState() {
    return state.orElseGet(
        () -> AssignmentState.of(lastRun.map(ClassGrades::exercises).orElse(List.of())));
  }

  /** Returns whether the last run was made by release 1.0, which stored less. */
  public boolean isFromRelease1() {
    return state.isEmpty() && lastRun.isPresent();
  }

  /**
   * Returns the student's record of an earlier run.
   *
   * @throws LockstepException if the record exists and is unreadable
   */
  public Optional<StudentRecord> readRecord(String studentId) throws IOException {
    return VersionedJson.readIfExists(
        directory.resolve(getRecordPath(studentId)), StudentRecord.class);
  }

  /** Returns the submissions of all earlier runs by student id. */
  public Map<String, StoredSubmission> readSubmissions() throws IOException {
    Map<String, StoredSubmission> submissions = new TreeMap<>();
    for (Path file : FileTrees.listFiles(directory.resolve(SUBMISSIONS_DIRECTORY))) {
      if (file.toString().endsWith(".json")) {
        StoredSubmission submission = VersionedJson.read(file, StoredSubmission.class);
        // A copy under another name may be outdated.
        if (file.endsWith(getSubmissionPath(submission.getId()))) {
          submissions.put(submission.getId(), submission);
        }
      }
    }
    for (StudentGrade grade :
        isFromRelease1() ? lastRun.orElseThrow().grades() : List.<StudentGrade>of()) {
      readRecord(grade.id())
          .map(StudentRecord::result)
          .filter(result -> result.status() != GradingStatus.NOT_SUBMITTED)
          .map(
              result ->
                  StoredSubmission.ofResult(
                      new StudentIdentity(grade.id(), null, null, null),
                      UNKNOWN_INPUT,
                      SubmissionTiming.UNKNOWN,
                      result))
          .ifPresent(submission -> submissions.putIfAbsent(grade.id(), submission));
    }
    return submissions;
  }

  /** Returns the results that an interrupted run saved for the sources with {@code digest}. */
  public List<ExerciseGrade> readPendingResults(String digest) throws IOException {
    return VersionedJson.readIfExists(workDirectory.resolve(digest + ".json"), PendingResults.class)
        .map(PendingResults::exercises)
        .orElse(List.of());
  }

  /** Saves results so that an interrupted run can resume. Thread-safe. */
  public void writePendingResults(String digest, List<ExerciseGrade> exercises) throws IOException {
    VersionedJson.write(
        workDirectory.resolve(digest + ".json"),
        new PendingResults(FormatVersion.CURRENT, exercises));
  }

  public OutputTransaction startTransaction() throws IOException {
    List<String> release1Paths = new ArrayList<>();
    lastRun.ifPresent(
        grades -> {
          release1Paths.addAll(
              List.of(GRADES_FILE, GRADEBOOK_FILE, FEEDBACK_FILE, REPORT_FILE, LAST_RUN_FILE));
          grades
              .filterByStatus(GradingStatus.GRADED)
              .forEach(grade -> release1Paths.add(getFeedbackPath(grade.id())));
        });
    return new OutputTransaction(directory, workDirectory, release1Paths);
  }

  /**
   * Adds the stored files to {@code transaction} and commits it.
   *
   * @return notes for the instructor
   */
  public List<String> commitRun(
      OutputTransaction transaction,
      AssignmentState newState,
      ClassGrades grades,
      Collection<StoredSubmission> submissions)
      throws IOException {
    for (StoredSubmission submission : submissions) {
      transaction.stageFile(
          getSubmissionPath(submission.getId()), VersionedJson.toBytes(submission));
    }
    transaction.stageFile(STATE_FILE, VersionedJson.toBytes(newState));
    transaction.stageFile(LAST_RUN_FILE, VersionedJson.toBytes(grades));
    List<String> notes = transaction.commit();
    FileTrees.deleteRecursively(workDirectory);
    Path overridesFile = directory.resolve(OverrideFiles.DEFAULT_FILE);
    if (!Files.exists(overridesFile)) {
      AtomicFileWriter.write(overridesFile, OverrideTable.EMPTY_FILE_CONTENT.getBytes(UTF_8));
    }
    return notes;
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private static String getSubmissionPath(String studentId) {
    return SUBMISSIONS_DIRECTORY + "/" + SafeFileNames.of(studentId) + ".json";
  }

  /** Excel denies other programs write access to an open file, and LibreOffice locks it. */
  private static void requireWritable(Path file) {
    if (Files.isRegularFile(file)) {
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        if (channel.tryLock() == null) {
          throw new IOException("Another process has locked the file.");
        }
      } catch (IOException | OverlappingFileLockException e) {
        throw OutputTransaction.createWriteError(file, e);
      }
    }
  }
}
