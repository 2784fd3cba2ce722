package lockstep.grader;

import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.grader.execution.Assignment;
import lockstep.grader.execution.BubblewrapSandbox;
import lockstep.grader.execution.SubmissionGrader;
import lockstep.grader.gradebook.FilledGradebook;
import lockstep.grader.gradebook.GradebookRoster;
import lockstep.grader.gradebook.ResolvedDownload;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.model.StudentRecord;
import lockstep.grader.model.SubmissionResult;
import lockstep.grader.model.SubmissionTiming;
import lockstep.grader.overrides.GradeCalculator;
import lockstep.grader.overrides.LatePolicy;
import lockstep.grader.overrides.OverrideBaselines;
import lockstep.grader.overrides.OverrideFiles;
import lockstep.grader.overrides.OverrideTable;
import lockstep.grader.report.ClassReport;
import lockstep.grader.report.IdenticalCodeFinder;
import lockstep.grader.report.OutputWriter;
import lockstep.grader.store.AssignmentState;
import lockstep.grader.store.GradingOutputDirectory;
import lockstep.grader.store.OutputTransaction;
import lockstep.grader.store.StoredSubmission;
import lockstep.grader.submission.StudentIdentity;
import lockstep.io.FormatVersion;
import lockstep.runner.process.WorkerJvmConfig;

/** Grades the submissions in a download and adds them to the output directory. */
public final class GradingRun {
  private static final SubmissionResult NO_SUBMISSION =
      SubmissionResult.ofUngraded(
          GradingStatus.NOT_SUBMITTED, "The download contains no submission with this id.");

  private final GradingRequest request;
  private final GradingOutputDirectory outputDirectory;
  private final AssignmentState previousState;
  private final Assignment assignment;
  private final LatePolicy latePolicy;
  private final OverrideBaselines baselines;
  private final Map<String, StudentGrade> previousGrades = new TreeMap<>();
  private final Map<String, StoredSubmission> submissions = new TreeMap<>();
  private final Map<String, String> namesById = new TreeMap<>();
  private final List<String> notes = new ArrayList<>();

  private GradingRun(
      Course course, GradingRequest request, GradingOutputDirectory outputDirectory) {
    this.request = request;
    this.outputDirectory = outputDirectory;
    previousState = outputDirectory.getState();
    assignment = AssignmentSelector.selectAssignment(course, request, previousState.exercises());
    LatePolicy policy =
        request.due().map(previousState.latePolicy()::withDue).orElse(previousState.latePolicy());
    latePolicy = request.latePenalty().map(policy::withPenalty).orElse(policy);
    baselines = new OverrideBaselines(assignment.getExercises(), previousState.overrideBaselines());
    outputDirectory
        .getLastRun()
        .ifPresent(run -> run.grades().forEach(grade -> previousGrades.put(grade.id(), grade)));
  }

  /**
   * Grades the submissions, reusing stored results whose inputs have not changed. If this method
   * throws, the outputs of the last run are unchanged.
   *
   * @throws LockstepException if the input, the gradebook, the overrides or the output directory is
   *     invalid, or if a solution fails its checks
   */
  public static GradingSummary gradeClass(
      Course course, GradingRequest request, GradingProgressListener listener)
      throws IOException, InterruptedException {
    // A mistyped input must not create the output directory.
    if (Files.notExists(request.input())) {
      throw new NoSuchFileException(request.input().toString());
    }
    try (GradingOutputDirectory outputDirectory =
        GradingOutputDirectory.open(request.outputDirectory())) {
      GradingRun run = new GradingRun(course, request, outputDirectory);
      try (ResolvedDownload download =
          ResolvedDownload.open(
              course,
              request.input(),
              request.outputDirectory(),
              request.gradebook(),
              run.findIdsFile())) {
        return run.gradeDownload(download, listener);
      }
    }
  }

  private GradingSummary gradeDownload(ResolvedDownload download, GradingProgressListener listener)
      throws IOException, InterruptedException {
    readSubmissions(download);
    GradebookRoster roster = matchStudents();
    OverrideTable overrides = createOverrideTable();
    List<String> storedFiles =
        previousState.overrideFiles().stream().filter(path -> !isForgotten(path)).toList();
    List<String> overrideFiles =
        new OverrideFiles(request.outputDirectory(), storedFiles, request.overrideFiles())
            .readInto(overrides);
    Map<String, StudentRecord> previousRecords = readPreviousRecords();
    previousRecords.values().forEach(baselines::addMissingBaselines);
    assignment.resolveLibraryJars();
    OutputTransaction transaction = outputDirectory.startTransaction();

    Path courseRoot = assignment.getCourse().root();
    List<String> sandboxCommand = BubblewrapSandbox.findCommandPrefix(courseRoot);
    WorkerJvmConfig jvm = WorkerJvmConfig.forCourse(courseRoot).withWrapperCommand(sandboxCommand);
    Map<String, SubmissionResult> results;
    int executedCount;
    try (SubmissionGrader grader = new SubmissionGrader(assignment, jvm)) {
      ClassExecution execution =
          new ClassExecution(assignment, grader, outputDirectory, overrides, previousRecords);
      results = execution.gradeSubmissions(submissions.values(), request.jobCount(), listener);
      executedCount = execution.getExecutedCount();
    }

    ClassReport report =
        new ClassReport(
            assignment,
            createRecords(results, overrides),
            submissions,
            latePolicy,
            download.getLayoutDescription(),
            IdenticalCodeFinder.findIdenticalCode(assignment, submissions.values()));
    ClassGrades grades = writeOutputs(report, roster, overrideFiles, transaction);
    return new GradingSummary(
        grades,
        executedCount,
        outputDirectory.getLastRun().map(grades::describeChangesSince),
        notes,
        !sandboxCommand.isEmpty(),
        report.inputDescription(),
        latePolicy,
        report.identicalCode());
  }

  private Map<String, StudentRecord> readPreviousRecords() throws IOException {
    Map<String, StudentRecord> records = new HashMap<>();
    for (String id : namesById.keySet()) {
      outputDirectory.readRecord(id).ifPresent(studentRecord -> records.put(id, studentRecord));
    }
    return records;
  }

  private ClassGrades writeOutputs(
      ClassReport report,
      GradebookRoster roster,
      List<String> overrideFiles,
      OutputTransaction transaction)
      throws IOException {
    ClassGrades grades = report.toClassGrades();
    notes.addAll(report.describeIneffectiveSettings());
    Map<String, Set<BigDecimal>> gradebookValues = readGradebookValues(roster);
    Optional<FilledGradebook> gradebook = roster.fillGradebook(grades, gradebookValues, notes::add);
    gradebook
        .map(FilledGradebook::writtenValues)
        .orElse(Map.of())
        .forEach(
            (id, value) -> gradebookValues.computeIfAbsent(id, key -> new TreeSet<>()).add(value));
    new OutputWriter(report, roster, transaction)
        .stageOutputs(gradebook.map(FilledGradebook::bytes), notes);
    AssignmentState state =
        new AssignmentState(
            FormatVersion.CURRENT,
            assignment.getExerciseIds(),
            latePolicy,
            overrideFiles,
            findIdsFile().map(Path::toString).orElse(null),
            baselines.getBaselines(),
            gradebookValues);
    notes.addAll(outputDirectory.commitRun(transaction, state, grades, submissions.values()));
    return grades;
  }

  /** Returns the file that this run or the last one was given with {@code --ids}. */
  private Optional<Path> findIdsFile() {
    return request
        .idsFile()
        .map(file -> file.toAbsolutePath().normalize())
        .or(
            () ->
                Optional.ofNullable(previousState.idsFile())
                    .filter(path -> !isForgotten(path))
                    .map(Path::of));
  }

  private boolean isForgotten(String storedPath) {
    String path = toAbsolutePath(request.outputDirectory().resolve(storedPath).toString());
    return request.forgottenItems().stream().map(GradingRun::toAbsolutePath).anyMatch(path::equals);
  }

  /** Uses {@code File}, which also accepts a student id that is not a valid path. */
  private static String toAbsolutePath(String path) {
    return new File(path).toURI().normalize().getPath();
  }

  private void readSubmissions(ResolvedDownload download) throws IOException, InterruptedException {
    Map<String, StoredSubmission> storedSubmissions = outputDirectory.readSubmissions();
    request.forgottenItems().forEach(storedSubmissions::remove);
    Set<String> rememberedFiles =
        Stream.concat(
                previousState.overrideFiles().stream(), Stream.ofNullable(previousState.idsFile()))
            .map(path -> toAbsolutePath(request.outputDirectory().resolve(path).toString()))
            .collect(toSet());
    request.forgottenItems().stream()
        .filter(
            item ->
                !previousGrades.containsKey(item)
                    && !rememberedFiles.contains(toAbsolutePath(item)))
        .forEach(
            item ->
                notes.add(
                    "--forget %s has no effect: the last run had no such student id or file."
                        .formatted(item)));
    notes.addAll(download.getNotes());
    submissions.putAll(
        new SubmissionMerger(assignment, request, !previousState.gradebookValues().isEmpty(), notes)
            .mergeDownload(download, storedSubmissions));
    if (request.exercises().isEmpty() && previousState.exercises().isEmpty()) {
      AssignmentSelector.requireAllModulesAttempted(assignment, submissions.values());
    }
  }

  /** Fills {@link #namesById} with every student, including those without a submission. */
  private GradebookRoster matchStudents() {
    List<StudentIdentity> identities =
        submissions.values().stream().map(StoredSubmission::identity).toList();
    GradebookRoster roster =
        request
            .gradebook()
            .map(gradebook -> GradebookRoster.of(gradebook, identities))
            .orElse(GradebookRoster.NONE);
    submissions.replaceAll(
        (id, submission) ->
            roster.findReviewReason(id).map(submission::withReviewReason).orElse(submission));
    identities.forEach(identity -> namesById.put(identity.id(), roster.getDisplayName(identity)));
    roster
        .getAbsentStudents()
        .forEach(student -> namesById.putIfAbsent(student.id(), student.name()));
    for (StudentGrade previous : previousGrades.values()) {
      boolean isCurrent = namesById.containsKey(previous.id());
      boolean keepsPreviousRow =
          isCurrent
              ? request.gradebook().isEmpty() && !previous.name().isEmpty()
              : !previous.overrides().isEmpty()
                  || (request.gradebook().isEmpty()
                      && previous.status() == GradingStatus.NOT_SUBMITTED);
      if (keepsPreviousRow && !request.forgottenItems().contains(previous.id())) {
        namesById.put(previous.id(), previous.name());
      }
    }
    return roster;
  }

  private OverrideTable createOverrideTable() {
    Map<String, String> groupsById = new TreeMap<>();
    namesById.keySet().forEach(id -> groupsById.put(id, ""));
    submissions.forEach(
        (id, submission) ->
            groupsById.put(id, Objects.requireNonNullElse(submission.identity().group(), "")));
    return new OverrideTable(
        assignment.getExercises(), groupsById, List.copyOf(previousGrades.values()));
  }

  private List<StudentRecord> createRecords(
      Map<String, SubmissionResult> results, OverrideTable overrides) {
    GradeCalculator calculator =
        new GradeCalculator(assignment.getExercises(), latePolicy, baselines);
    List<StudentRecord> records = new ArrayList<>();
    namesById.forEach(
        (id, name) -> {
          StoredSubmission submission = submissions.get(id);
          SubmissionResult result = results.getOrDefault(id, NO_SUBMISSION);
          if (submission != null && !submission.reviewReason().isEmpty()) {
            result = result.withReviewReason(submission.reviewReason());
          }
          SubmissionTiming timing =
              submission == null ? SubmissionTiming.UNKNOWN : submission.timing();
          StudentGrade grade =
              calculator.calculateGrade(id, name, result, timing, overrides.getOverrides(id));
          records.add(
              StudentRecord.of(grade, assignment.getMaxPoints(), assignment.getVersion(), result));
        });
    return records;
  }

  /** Returns every value that earlier runs wrote to the gradebook, by student id. */
  private Map<String, Set<BigDecimal>> readGradebookValues(GradebookRoster roster) {
    Map<String, Set<BigDecimal>> values = new TreeMap<>();
    previousState
        .gradebookValues()
        .forEach((id, written) -> values.put(id, new TreeSet<>(written)));
    if (outputDirectory.isFromRelease1()
        && Files.exists(request.outputDirectory().resolve(GradingOutputDirectory.GRADEBOOK_FILE))) {
      ClassGrades lastRun = outputDirectory.getLastRun().orElseThrow();
      for (StudentGrade grade : lastRun.filterByStatus(GradingStatus.GRADED)) {
        roster
            .findScaledGrade(
                grade.id(), Objects.requireNonNull(grade.points()), lastRun.maxPoints())
            .ifPresent(scaled -> values.put(grade.id(), new TreeSet<>(Set.of(scaled.value()))));
      }
    }
    return values;
  }
}
