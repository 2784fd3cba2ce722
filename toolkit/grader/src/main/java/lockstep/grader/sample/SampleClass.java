package lockstep.grader.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.grader.execution.Assignment;
import lockstep.grader.gradebook.ResolvedDownload;
import lockstep.grader.model.GradingStatus;
import lockstep.io.AtomicFileWriter;
import lockstep.io.ZipWriter;
import lockstep.runner.CpuLimits;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.runner.process.WorkerJvmConfig;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A synthetic class of students for any course, whose grades are known in advance. */
public final class SampleClass {
  /** The smallest student count at which every kind of input occurs. */
  public static final int MIN_FULL_COVERAGE_SIZE = SyntheticIdentity.GROUP_PERIOD;

  /** The due time of the assignment, after which some students submit. */
  public static final LocalDateTime DUE_TIME = LocalDateTime.of(2026, 3, 2, 23, 59);

  private static final int UNGRADED_PACKAGING_PERIOD = 50;
  private static final int INFINITE_LOOP_PERIOD = 300;
  private static final List<VariantKind> COMMON_KINDS =
      List.of(
          VariantKind.SOLUTION,
          VariantKind.SOLUTION,
          VariantKind.SOLUTION,
          VariantKind.SOLUTION,
          VariantKind.ALTERNATIVE,
          VariantKind.MISTAKE,
          VariantKind.MISTAKE);

  private final List<VariantGenerator> generators = new ArrayList<>();
  private final List<SyntheticStudent> students = new ArrayList<>();

  /** The kinds of submission to generate. */
  public enum InputMix {
    /** Valid packs that contain only solutions, alternatives and mistakes. Used for benchmarks. */
    WELL_FORMED,
    /**
     * Also groups, repeated attempts, packaging errors and submissions that need review. Students
     * share their sources, so that a large class is graded quickly.
     */
    TERM,
    /** Like {@link #TERM}, but also with broken code, and each student's sources differ. */
    EVERYTHING
  }

  private SampleClass() {}

  /**
   * Generates {@code studentCount} students. Runs each mistake patch once to determine its points.
   */
  public static SampleClass generateClass(
      Course course, List<ExerciseDefinition> exercises, int studentCount, InputMix mix)
      throws InterruptedException {
    SampleClass sample = new SampleClass();
    Assignment assignment = new Assignment(course, exercises);
    try (ModuleCompiler compiler = ModuleCompiler.createWithReadOnlyCache(course);
        ExerciseRunner runner =
            new ExerciseRunner(
                compiler, WorkerJvmConfig.forCourse(course.root()), CpuLimits.DEFAULT)) {
      for (ExerciseDefinition exercise : exercises) {
        sample.generators.add(new VariantGenerator(assignment, exercise, runner));
      }
      for (VariantGenerator generator : sample.generators.reversed()) {
        if (mix != InputMix.EVERYTHING || generator.tryEnableInjection(runner)) {
          break;
        }
      }
    }
    Random random = new Random(1);
    for (int studentIndex = 0; studentIndex < studentCount; studentIndex++) {
      SyntheticIdentity identity = new SyntheticIdentity(studentIndex, mix != InputMix.WELL_FORMED);
      sample.students.add(
          identity.getSubmitterIndex() == studentIndex
              ? sample.createStudent(course, identity, mix, random)
              : sample.students.get(identity.getSubmitterIndex()).withIdentity(identity));
    }
    return sample;
  }

  /**
   * Writes {@code download.zip}, {@code gradebook.csv} and {@code out/ids.csv} into {@code
   * directory}.
   *
   * @param shuffleSeed determines the order of the students in both files
   */
  public void writeDownload(Path directory, DownloadLayout layout, long shuffleSeed)
      throws IOException {
    List<SyntheticStudent> shuffled = new ArrayList<>(students);
    Collections.shuffle(shuffled, new Random(shuffleSeed));
    List<SyntheticIdentity> identities = shuffled.stream().map(SyntheticStudent::identity).toList();
    AtomicFileWriter.write(directory.resolve("gradebook.csv"), layout.createGradebook(identities));
    AtomicFileWriter.write(
        directory.resolve("out").resolve(ResolvedDownload.IDS_FILE),
        layout.createIdsFile(identities));
    ZipWriter.write(
        directory.resolve("download.zip"),
        zip -> {
          for (SyntheticStudent student : shuffled) {
            zip.addFiles(student.createEntries(layout));
          }
        });
  }

  /** Returns the ids of the students who submitted after {@link #DUE_TIME}. */
  public List<String> getLateIds() {
    return students.stream()
        .filter(
            student ->
                student.identity().isLate() && student.packaging() != PackagingKind.NO_UPLOAD)
        .map(student -> student.identity().getId())
        .toList();
  }

  /**
   * Compares {@code gradesCsv}, from a run with the gradebook, with the expected grades.
   *
   * @return one line for each wrong, missing or unexpected row
   */
  public List<String> findDifferences(Path gradesCsv, DownloadLayout layout) throws IOException {
    Map<String, List<String>> actual = new TreeMap<>();
    try (CSVParser rows =
        CSVParser.parse(gradesCsv, UTF_8, CSVFormat.DEFAULT.builder().setHeader().get())) {
      for (CSVRecord row : rows) {
        Stream<String> columns =
            Stream.concat(
                Stream.of("status", "points"),
                generators.stream().map(generator -> generator.getExercise().id()));
        actual.merge(
            row.get("id"), columns.map(row::get).toList(), (first, second) -> List.of("two rows"));
      }
    }
    List<String> differences = new ArrayList<>();
    for (SyntheticStudent student : students) {
      List<String> row = actual.remove(student.identity().getId());
      List<String> expectedRow =
          student.getExpectedRow(
              layout == DownloadLayout.BRIGHTSPACE
                  && student.identity().hasSharedName(students.size()));
      if (!expectedRow.equals(row)) {
        differences.add(
            "%s: expected %s but was %s (%s)"
                .formatted(student.identity().getId(), expectedRow, row, student.describeInputs()));
      }
    }
    actual.keySet().forEach(id -> differences.add(id + " is not in the class"));
    return differences;
  }

  private SyntheticStudent createStudent(
      Course course, SyntheticIdentity identity, InputMix mix, Random random) {
    int studentIndex = identity.index();
    VariantKind specialKind =
        mix != InputMix.EVERYTHING ? VariantKind.SOLUTION : selectSpecialKind(studentIndex);
    // MISSING_FILE needs a second exercise; otherwise the submission would be empty.
    List<VariantGenerator> eligibleGenerators =
        generators.stream()
            .filter(
                generator ->
                    generator.supportsKind(specialKind)
                        && (specialKind != VariantKind.MISSING_FILE || generators.size() > 1))
            .toList();
    VariantGenerator specialGenerator =
        eligibleGenerators.isEmpty()
            ? null
            : eligibleGenerators.get(random.nextInt(eligibleGenerators.size()));
    Map<String, ExerciseVariant> variants = new LinkedHashMap<>();
    for (VariantGenerator generator : generators) {
      ExerciseDefinition exercise = generator.getExercise();
      VariantKind kind =
          generator.equals(specialGenerator)
              ? specialKind
              : COMMON_KINDS.get(random.nextInt(COMMON_KINDS.size()));
      // A mistake's points are known only if its prerequisites are the solutions.
      boolean prerequisitesAreSolutions =
          course.getModuleOf(exercise).getPrerequisites(exercise).stream()
              .map(prerequisite -> variants.get(prerequisite.id()))
              .allMatch(variant -> variant == null || variant.kind() == VariantKind.SOLUTION);
      boolean hasKnownPoints =
          generator.supportsKind(kind)
              && (prerequisitesAreSolutions || kind != VariantKind.MISTAKE);
      variants.put(
          exercise.id(),
          generator.createVariant(hasKnownPoints ? kind : VariantKind.SOLUTION, random));
    }
    if (mix != InputMix.TERM) {
      variants.replaceAll((exerciseId, variant) -> variant.withStudentMember(studentIndex));
    }
    return mix == InputMix.WELL_FORMED
        ? new SyntheticStudent(identity, variants, SourceFileFormat.PLAIN, PackagingKind.PACK)
        : new SyntheticStudent(
            identity,
            variants,
            selectRoundRobin(studentIndex, SourceFileFormat.values()),
            selectPackaging(studentIndex));
  }

  private static <T> T selectRoundRobin(int studentIndex, T[] choices) {
    return choices[studentIndex % choices.length];
  }

  private static VariantKind selectSpecialKind(int studentIndex) {
    VariantKind kind = selectRoundRobin(studentIndex, VariantKind.values());
    return kind == VariantKind.INFINITE_LOOP
            && studentIndex % INFINITE_LOOP_PERIOD >= VariantKind.values().length
        ? VariantKind.STARTER
        : kind;
  }

  /** Assigns the ungraded packaging kinds after one student of each variant kind. */
  private static PackagingKind selectPackaging(int studentIndex) {
    Map<Boolean, List<PackagingKind>> kindsByIsGraded =
        Stream.of(PackagingKind.values())
            .collect(
                Collectors.partitioningBy(
                    kind -> kind.getExpectedStatus() == GradingStatus.GRADED));
    List<PackagingKind> gradedKinds = Objects.requireNonNull(kindsByIsGraded.get(true));
    List<PackagingKind> ungradedKinds = Objects.requireNonNull(kindsByIsGraded.get(false));
    int ungradedIndex = studentIndex % UNGRADED_PACKAGING_PERIOD - VariantKind.values().length;
    return ungradedIndex >= 0 && ungradedIndex < ungradedKinds.size()
        ? ungradedKinds.get(ungradedIndex)
        : gradedKinds.get(studentIndex % gradedKinds.size());
  }
}
