package lockstep.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.ModuleLibraries;
import lockstep.io.AtomicFileWriter;
import lockstep.runner.OrderedParallelExecutor;
import org.apache.commons.io.file.PathUtils;

/** The grading baseline: Maven or javac run directly, in one copy of the course per processor. */
final class BaselineGrader {
  private static final String CONSOLE_ARTIFACT_ID = "junit-platform-console-standalone";

  private interface GradingStrategy {
    /** Returns the output of the checks. */
    String runChecks(Path courseCopy, List<String> sources)
        throws IOException, InterruptedException;
  }

  private final List<Path> courseCopies = new ArrayList<>();
  private final TemporaryCheckout checkout;

  BaselineGrader(TemporaryCheckout checkout) throws IOException, InterruptedException {
    this.checkout = checkout;
    for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
      Path courseCopy = checkout.tempDirectory.resolve("lane" + i);
      PathUtils.copyDirectory(checkout.course.root(), courseCopy, COPY_ATTRIBUTES);
      ChildProcess.runToCompletion(courseCopy, List.of("mvn", "-B", "-o", "test-compile"), 0);
      courseCopies.add(courseCopy);
    }
  }

  double measureWithMaven(String module, List<BenchmarkClass> samples)
      throws IOException, InterruptedException {
    return measureMillisPerSubmission(
        samples,
        "Tests run:",
        (courseCopy, sources) ->
            captureOutput(courseCopy, List.of("mvn", "-B", "-o", "test", "-pl", module)));
  }

  /** Compiles only the student's files. The given code and the checks are compiled already. */
  double measureWithConsoleLauncher(CourseModule courseModule, List<BenchmarkClass> samples)
      throws IOException, InterruptedException {
    String module = courseModule.name();
    String classes = module + "/target/classes";
    String tests = module + "/target/test-classes";
    String classPath =
        Stream.concat(
                Stream.of(
                    classes, tests, downloadConsoleJar(), TemporaryCheckout.TOOLKIT_CLASS_PATH),
                ModuleLibraries.of(courseModule).resolveJars().stream().map(Path::toString))
            .collect(Collectors.joining(File.pathSeparator));
    return measureMillisPerSubmission(
        samples,
        "tests successful",
        (courseCopy, sources) -> {
          Stream<String> javac = Stream.of("javac", "-proc:none", "-cp", classPath, "-d", classes);
          ChildProcess.runToCompletion(
              courseCopy, Stream.concat(javac, sources.stream()).toList(), 0);
          String launcher = "org.junit.platform.console.ConsoleLauncher";
          return captureOutput(
              courseCopy,
              List.of("java", "-cp", classPath, launcher, "execute", "--scan-classpath", tests));
        });
  }

  private String downloadConsoleJar() throws IOException, InterruptedException {
    checkout.measureCommand(
        0,
        "mvn",
        "-B",
        "-N",
        "dependency:copy",
        "-Dartifact=org.junit.platform:" + CONSOLE_ARTIFACT_ID + ":1.14.4",
        "-Dmdep.stripVersion",
        "-DoutputDirectory=" + checkout.tempDirectory);
    return checkout.tempDirectory.resolve(CONSOLE_ARTIFACT_ID + ".jar").toString();
  }

  /**
   * Grades one submission on each processor, taken from {@code samples} in rotation. The result is
   * the mean time of a run divided by the number of processors, so an idle tail does not count.
   */
  private double measureMillisPerSubmission(
      List<BenchmarkClass> samples, String expectedOutput, GradingStrategy strategy)
      throws InterruptedException {
    int processorCount = courseCopies.size();
    DoubleSummaryStatistics times = new DoubleSummaryStatistics();
    OrderedParallelExecutor.<Integer, Double>run(
        IntStream.range(0, processorCount).boxed().toList(),
        processorCount,
        index -> {
          BenchmarkClass sample = samples.get(index % samples.size());
          Path courseCopy = courseCopies.get(index);
          try {
            List<String> sources =
                writeSources(sample, index % sample.getSubmissions().size(), courseCopy);
            return WallTimes.measureMillis(
                () -> requireText(strategy.runChecks(courseCopy, sources), expectedOutput));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        times::accept);
    return times.getAverage() / processorCount;
  }

  private static void requireText(String output, String expectedText) throws IOException {
    if (!output.contains(expectedText)) {
      throw new IOException(
          "The output does not contain '%s', so the checks did not run:\n%s"
              .formatted(expectedText, output));
    }
  }

  /** Replaces the exercises' files in {@code courseCopy}, and returns their relative paths. */
  private static List<String> writeSources(
      BenchmarkClass sample, int submissionIndex, Path courseCopy) throws IOException {
    Course course = Course.load(courseCopy);
    for (ExerciseDefinition exercise : sample.getExercises()) {
      for (ExerciseFile file : course.getExercise(exercise.id()).listOwnedFiles()) {
        Files.deleteIfExists(file.workingCopy());
      }
    }
    Map<String, String> texts = sample.getSubmissions().get(submissionIndex).texts();
    for (Map.Entry<String, String> file : texts.entrySet()) {
      AtomicFileWriter.write(courseCopy.resolve(file.getKey()), file.getValue().getBytes(UTF_8));
    }
    return List.copyOf(texts.keySet());
  }

  private static String captureOutput(Path courseCopy, List<String> command) throws IOException {
    try (ChildProcess process = new ChildProcess(courseCopy, command)) {
      return process.readRemainingOutput();
    }
  }
}
