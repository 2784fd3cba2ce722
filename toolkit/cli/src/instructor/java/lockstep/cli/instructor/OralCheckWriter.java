package lockstep.cli.instructor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import lockstep.cli.format.StyledText;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.execution.Assignment;
import lockstep.grader.execution.BubblewrapSandbox;
import lockstep.grader.model.ClassGrades;
import lockstep.grader.model.GradingStatus;
import lockstep.grader.model.StudentGrade;
import lockstep.grader.store.GradingOutputDirectory;
import lockstep.grader.store.SafeFileNames;
import lockstep.grader.store.StoredSubmission;
import lockstep.io.AtomicFileWriter;
import lockstep.io.LockstepException;
import lockstep.quiz.CodeVariant;
import lockstep.quiz.ExerciseVariants;
import lockstep.quiz.Question;
import lockstep.quiz.QuestionGenerator;
import lockstep.quiz.QuizPaper;
import lockstep.quiz.export.QuizRenderer;
import lockstep.runner.OrderedParallelExecutor;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.runner.process.WorkerJvmConfig;

/** Writes a page of questions about each graded student's own code, and a key for each page. */
final class OralCheckWriter {
  private final Course course;
  private final List<ExerciseDefinition> exercises;
  private final List<StudentGrade> students;
  private final Map<String, StoredSubmission> submissions;

  /**
   * Reads the output of {@code grade}.
   *
   * @throws LockstepException if it is not such an output, or has none of {@code selected}
   */
  OralCheckWriter(Course course, Path gradingDirectory, List<ExerciseDefinition> selected)
      throws IOException {
    this.course = course;
    LockstepException notGraded =
        new LockstepException(
            "--from requires the output directory of a completed run of grade, but was "
                + gradingDirectory
                + ".");
    // Opening would create the directory.
    if (!Files.isDirectory(gradingDirectory.resolve("records"))) {
      throw notGraded;
    }
    try (GradingOutputDirectory output = GradingOutputDirectory.open(gradingDirectory)) {
      ClassGrades grades = output.getLastRun().orElseThrow(() -> notGraded);
      students = grades.filterByStatus(GradingStatus.GRADED);
      submissions = output.readSubmissions();
      exercises =
          selected.stream().filter(exercise -> grades.exercises().contains(exercise.id())).toList();
      if (exercises.isEmpty()) {
        throw new LockstepException(
            "The selection has none of the graded exercises: %s."
                .formatted(String.join(", ", grades.exercises())));
      }
    }
  }

  /**
   * Returns the number of students who got a page.
   *
   * @param listener receives a line for each student who gets fewer than {@code questionCount}
   */
  int writePages(
      Path directory, int questionCount, long seed, int threadCount, Consumer<String> listener)
      throws IOException, InterruptedException {
    Assignment assignment = new Assignment(course, exercises);
    // The sandbox can read only the libraries that are already stored.
    assignment.resolveLibraryJars();
    WorkerJvmConfig jvmConfig =
        WorkerJvmConfig.forCourse(course.root())
            .withWrapperCommand(BubblewrapSandbox.findCommandPrefix(course.root()));
    QuizRenderer renderer = new QuizRenderer();
    AtomicInteger pageCount = new AtomicInteger();
    try (ModuleCompiler compiler = ModuleCompiler.createWithReadOnlyCache(course)) {
      OrderedParallelExecutor.<StudentGrade, Optional<String>>run(
          students,
          threadCount,
          student -> {
            StoredSubmission stored = submissions.get(student.id());
            PreparedSubmission submission = stored == null ? null : stored.prepared();
            if (submission == null) {
              return Optional.of(
                  student.formatStudent()
                      + ": no page, because no code is stored. Run grade again.");
            }
            long studentSeed = QuestionGenerator.createRandom(seed, student.id()).nextLong();
            // One generator has its own worker JVM, which no other student's code enters.
            List<Question> questions =
                new QuestionGenerator(
                        listOwnCode(assignment, submission), studentSeed, Question::showsCode)
                    .generate(questionCount, compiler, jvmConfig, 1);
            if (!questions.isEmpty()) {
              QuizPaper paper =
                  new QuizPaper(
                      "Questions about the code of " + student.formatStudent(), questions);
              String fileName = SafeFileNames.of(student.id()) + ".html";
              writeFile(
                  directory.resolve("students").resolve(fileName), renderer.renderPaper(paper));
              writeFile(
                  directory.resolve("keys").resolve(fileName), renderer.renderKey(paper, seed));
              pageCount.incrementAndGet();
            }
            return describeShortage(student, questions.size(), questionCount);
          },
          message -> message.ifPresent(listener));
    }
    return pageCount.get();
  }

  private static List<ExerciseVariants> listOwnCode(
      Assignment assignment, PreparedSubmission submission) {
    List<ExerciseVariants> attempted = new ArrayList<>();
    for (ExerciseDefinition exercise : assignment.getExercises()) {
      if (assignment.hasChangedCode(exercise, submission)) {
        ModuleSources sources = submission.applyTo(assignment.getStarterSources(exercise));
        attempted.add(
            new ExerciseVariants(exercise, new CodeVariant(sources, List.of()), List.of()));
      }
    }
    return attempted;
  }

  private static Optional<String> describeShortage(StudentGrade student, int count, int requested) {
    String result = count == 0 ? "no page" : "only " + StyledText.formatCount(count, "question");
    return count == requested
        ? Optional.empty()
        : Optional.of(
            "%s: %s, because too little of the submitted code compiles, runs in a race and is short enough to show."
                .formatted(student.formatStudent(), result));
  }

  private static void writeFile(Path file, byte[] content) {
    try {
      AtomicFileWriter.write(file, content);
    } catch (IOException e) {
      throw new LockstepException("Cannot write " + file + ": " + e, e);
    }
  }
}
