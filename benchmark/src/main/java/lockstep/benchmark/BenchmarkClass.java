package lockstep.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.authoring.verify.SolutionPatch;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.io.ZipWriter;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Synthetic submissions for exercises of one module. Every file of every submission compiles to
 * different classes, so no cache has its result.
 */
final class BenchmarkClass {
  private final List<ExerciseDefinition> exercises;
  private final List<Submission> submissions = new ArrayList<>();

  /** The keys of {@code texts} are paths relative to the course root. */
  record Submission(Map<String, String> texts, Set<String> wrongExerciseIds) {}

  /**
   * In each exercise, {@code correctPercent} of the students submit the solution or an alternative.
   * The others submit a mistake.
   */
  BenchmarkClass(
      CourseModule module,
      List<ExerciseDefinition> exercises,
      int studentCount,
      int correctPercent) {
    this.exercises = exercises;
    for (int i = 0; i < studentCount; i++) {
      submissions.add(new Submission(new TreeMap<>(), new HashSet<>()));
    }
    ModuleSources solutions = ModuleSources.readSolutions(module);
    Random random = new Random(1);
    for (ExerciseDefinition exercise : exercises) {
      List<ModuleSources> correctVariants =
          Stream.concat(
                  Stream.of(solutions),
                  applyPatches(SolutionPatch.loadAlternatives(module, exercise), solutions))
              .toList();
      List<ModuleSources> wrongVariants =
          applyPatches(SolutionPatch.loadMistakes(module, exercise), solutions).toList();
      List<Integer> studentIndexes =
          new ArrayList<>(IntStream.range(0, studentCount).boxed().toList());
      Collections.shuffle(studentIndexes, random);
      for (int rank = 0; rank < studentCount; rank++) {
        Submission submission = submissions.get(studentIndexes.get(rank));
        boolean correct = rank * 100 < studentCount * correctPercent;
        List<ModuleSources> variants = correct ? correctVariants : wrongVariants;
        ModuleSources sources = variants.get(random.nextInt(variants.size()));
        for (String path : sources.getPaths(exercise)) {
          submission
              .texts()
              .put(
                  module.name() + "/" + path,
                  addUniqueMethod(sources.texts().getOrDefault(path, ""), rank));
        }
        if (!correct) {
          submission.wrongExerciseIds().add(exercise.id());
        }
      }
    }
  }

  /** Adds an empty method whose name contains {@code number} to the last type in {@code source}. */
  static String addUniqueMethod(String source, int number) {
    return source.substring(0, source.lastIndexOf('}'))
        + "  private static void edit"
        + number
        + "() {}\n}\n";
  }

  List<ExerciseDefinition> getExercises() {
    return exercises;
  }

  List<Submission> getSubmissions() {
    return submissions;
  }

  /** Writes a zip file with one directory per student. */
  void writeDownload(Path download) throws IOException {
    ZipWriter.write(
        download,
        zip -> {
          for (int i = 0; i < submissions.size(); i++) {
            for (Map.Entry<String, String> file : submissions.get(i).texts().entrySet()) {
              zip.addFile("s" + i + "/" + file.getKey(), file.getValue().getBytes(UTF_8));
            }
          }
        });
  }

  /** Throws unless exactly the correct exercises have all points in {@code gradesCsv}. */
  void verifyGrades(Path gradesCsv) throws IOException {
    List<String> differences = new ArrayList<>();
    try (CSVParser parser =
        CSVParser.parse(gradesCsv, UTF_8, CSVFormat.DEFAULT.builder().setHeader().get())) {
      List<CSVRecord> rows = parser.getRecords();
      if (rows.size() != submissions.size()) {
        differences.add(
            "Expected %d rows, but found %d.".formatted(submissions.size(), rows.size()));
      }
      for (CSVRecord row : rows) {
        Submission submission = submissions.get(Integer.parseInt(row.get("id").substring(1)));
        for (ExerciseDefinition exercise : exercises) {
          String points = row.get(exercise.id());
          boolean hasAllPoints = points.equals(String.valueOf(exercise.getMaxPoints()));
          if (points.isEmpty()
              || hasAllPoints == submission.wrongExerciseIds().contains(exercise.id())) {
            differences.add(
                "%s has '%s' points in %s.".formatted(row.get("id"), points, exercise.id()));
          }
        }
      }
    }
    if (!differences.isEmpty()) {
      throw new IOException(
          "marks.csv differs from the expected grades:\n" + String.join("\n", differences));
    }
  }

  /** Omits a patch that changes a file outside its exercise. */
  private static Stream<ModuleSources> applyPatches(
      List<SolutionPatch> patches, ModuleSources solutions) {
    return patches.stream()
        .filter(patch -> patch.diffs().keySet().stream().allMatch(patch.exercise()::ownsPath))
        .map(patch -> patch.applyTo(solutions));
  }
}
