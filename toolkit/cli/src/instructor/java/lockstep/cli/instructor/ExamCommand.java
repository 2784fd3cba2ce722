package lockstep.cli.instructor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import lockstep.authoring.verify.SolutionPatch;
import lockstep.cli.command.QuizCommand;
import lockstep.cli.format.StyledText;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.io.AtomicFileWriter;
import lockstep.io.FileTrees;
import lockstep.io.LockstepException;
import lockstep.quiz.CodeVariant;
import lockstep.quiz.ExerciseVariants;
import lockstep.quiz.Question;
import lockstep.quiz.QuizPaper;
import lockstep.quiz.export.QuizRenderer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code quiz} command of the full repository, which also writes papers. */
@Command(
    name = "quiz",
    description = {
      "Generate questions whose keys are computed by running the code.",
      "Without --out or --from, it asks them in the terminal and shows no solution."
    })
final class ExamCommand extends QuizCommand {
  private static final int DEFAULT_EXAM_QUESTIONS = 10;
  private static final int DEFAULT_ORAL_QUESTIONS = 3;
  private static final int MAX_VERSIONS = 1_000;
  private static final int MAX_POOL_FACTOR = 3;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write a paper, its key and its exports to this new or empty directory.")
  private @Nullable Path outputDirectory;

  @Option(names = "--versions", paramLabel = "N", description = "Write N different papers.")
  private @Nullable Integer versionCount;

  @Option(
      names = "--from",
      paramLabel = "GRADING_DIR",
      description = "Write questions about the code of each student in this output of grade.")
  private @Nullable Path gradingDirectory;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (versionCount != null && (outputDirectory == null || gradingDirectory != null)) {
      throw new LockstepException("--versions requires --out, and cannot be combined with --from.");
    }
    if (gradingDirectory != null) {
      writeOralChecks(
          gradingDirectory,
          Objects.requireNonNullElse(outputDirectory, gradingDirectory.resolve("quiz")));
    } else if (outputDirectory != null) {
      writeExam(outputDirectory);
    } else {
      return super.call();
    }
    return EXIT_OK;
  }

  private void writeExam(Path directory) throws IOException, InterruptedException {
    List<ExerciseDefinition> exercises = selectExercises(selection);
    requireSolutions("quiz --out", exercises);
    int count = getQuestionCount(DEFAULT_EXAM_QUESTIONS);
    int versions =
        requireInRange("--versions", Objects.requireNonNullElse(versionCount, 1), MAX_VERSIONS);
    requireEmptyDirectory(directory);
    List<Question> pool =
        generateQuestions(loadVariants(exercises), count * Math.min(versions, MAX_POOL_FACTOR));
    if (pool.size() < count) {
      throw new LockstepException(
          "The selection gives only %s, but --questions is %d. Select more exercises or fewer questions."
              .formatted(StyledText.formatCount(pool.size(), "distinct question"), count));
    }
    String title = "Quiz " + getCourse().formatSelection(exercises, ", ");
    List<QuizPaper> papers = QuizPaper.drawVersions(title, pool, count, versions, seed);
    QuizRenderer renderer = new QuizRenderer();
    String versionFormat = "version-%0" + String.valueOf(versions).length() + "d";
    for (int index = 0; index < versions; index++) {
      Path paperDirectory =
          directory.resolve(
              versions == 1 ? "" : String.format(Locale.ROOT, versionFormat, index + 1));
      for (Map.Entry<String, byte[]> file :
          renderer.renderFiles(papers.get(index), seed).entrySet()) {
        AtomicFileWriter.write(paperDirectory.resolve(file.getKey()), file.getValue());
      }
    }
    print(
        "Wrote %s of %s to %s with --seed %d: quiz.html, key.html, moodle.xml and qti.zip."
            .formatted(
                StyledText.formatCount(versions, "paper"),
                StyledText.formatCount(count, "question"),
                directory,
                seed));
    printWarning(
        new StyledText()
            .addLine(
                "Warning: a paper shows parts of the solutions. Use it only after the deadline.")
            .addLine("Keep the seed secret, because it reproduces the key."));
  }

  private List<ExerciseVariants> loadVariants(List<ExerciseDefinition> exercises) {
    List<ExerciseVariants> variants = new ArrayList<>();
    for (CourseModule module : getModulesOf(exercises)) {
      ModuleSources solutions = ModuleSources.readSolutions(module);
      for (ExerciseDefinition exercise : module.exercises()) {
        if (exercises.contains(exercise)) {
          Stream<CodeVariant> patched =
              Stream.concat(
                      SolutionPatch.loadMistakes(module, exercise).stream(),
                      SolutionPatch.loadAlternatives(module, exercise).stream())
                  .map(patch -> new CodeVariant(patch.applyTo(solutions), patch.caughtBy()));
          CodeVariant starter =
              new CodeVariant(solutions.withStarters(List.of(exercise)), List.of());
          variants.add(
              new ExerciseVariants(
                  exercise,
                  new CodeVariant(solutions, List.of()),
                  Stream.concat(Stream.of(starter), patched).toList()));
        }
      }
    }
    return variants;
  }

  private void writeOralChecks(Path source, Path directory)
      throws IOException, InterruptedException {
    int count = getQuestionCount(DEFAULT_ORAL_QUESTIONS);
    OralCheckWriter writer = new OralCheckWriter(getCourse(), source, selectExercises(selection));
    requireEmptyDirectory(directory);
    int pageCount = writer.writePages(directory, count, seed, THREAD_COUNT, this::print);
    print(
        "Wrote pages for %s to %s with --seed %d. The directory keys/ is for staff only."
            .formatted(StyledText.formatCount(pageCount, "student"), directory, seed));
  }

  /** An earlier key may belong to a paper that is already printed. */
  private static void requireEmptyDirectory(Path directory) throws IOException {
    if (Files.exists(directory)
        && (!Files.isDirectory(directory) || !FileTrees.listFiles(directory).isEmpty())) {
      throw new LockstepException(
          directory + " exists and is not an empty directory. Choose another one with --out.");
    }
  }
}
