package lockstep.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;

/** Measures the grading of distinct synthetic submissions, and fails if a grade is incorrect. */
record GradingBenchmark(TemporaryCheckout checkout) {
  private static final int MIN_STUDENT_COUNT = 8;
  private static final int POLL_INTERVAL_MILLIS = 1000;
  // Each mistake needs a new JVM, so more of them would only make this part longer.
  private static final int SCALE_CORRECT_PERCENT = 98;

  /**
   * Grades a class of {@code studentCount} in which 80% of the exercises are correct, and a class
   * of half that size in which 50% are. The baselines grade a sample of both classes.
   */
  void compareWithBaselines(
      List<ExerciseDefinition> exercises, int studentCount, boolean includesConsoleLauncher)
      throws IOException, InterruptedException {
    SpeedupTable typicalTable = new SpeedupTable("80% correct vs mvn test");
    SpeedupTable halfWrongTable = new SpeedupTable("50% correct vs mvn test");
    SpeedupTable consoleTable = new SpeedupTable("80% correct vs javac + JUnit");
    BaselineGrader baseline = new BaselineGrader(checkout);
    for (CourseModule module :
        exercises.stream().map(checkout.course::getModuleOf).distinct().toList()) {
      BenchmarkClass typicalClass =
          new BenchmarkClass(module, module.exercises(), studentCount, 80);
      BenchmarkClass halfWrongClass =
          new BenchmarkClass(
              module, module.exercises(), Math.max(MIN_STUDENT_COUNT, studentCount / 2), 50);
      List<BenchmarkClass> classes = List.of(typicalClass, halfWrongClass);
      double mavenMillis = baseline.measureWithMaven(module.name(), classes);
      double typicalMillis = measureGrading(typicalClass).millisPerSubmission();
      typicalTable.addRow(module.name(), typicalMillis, mavenMillis);
      halfWrongTable.addRow(
          module.name(), measureGrading(halfWrongClass).millisPerSubmission(), mavenMillis);
      if (includesConsoleLauncher) {
        consoleTable.addRow(
            module.name(), typicalMillis, baseline.measureWithConsoleLauncher(module, classes));
      }
    }
    typicalTable.printSummary();
    halfWrongTable.printSummary();
    if (includesConsoleLauncher) {
      consoleTable.printSummary();
    }
  }

  /** Grades one exercise for 300 and for 3,000 students. */
  void measureScaling(ExerciseDefinition exercise) throws IOException, InterruptedException {
    CourseModule module = checkout.course.getModuleOf(exercise);
    for (int studentCount : List.of(300, 3000)) {
      GradingMeasurement measurement =
          measureGrading(
              new BenchmarkClass(module, List.of(exercise), studentCount, SCALE_CORRECT_PERCENT));
      System.out.printf(
          "grade %s, %4d submissions: %4.0f ms each, peak memory of all processes %d MB%n",
          exercise.id(),
          studentCount,
          measurement.millisPerSubmission(),
          measurement.peakMegabytes());
    }
  }

  private record GradingMeasurement(double millisPerSubmission, long peakMegabytes) {}

  private GradingMeasurement measureGrading(BenchmarkClass benchmarkClass)
      throws IOException, InterruptedException {
    Path directory = Files.createTempDirectory(checkout.tempDirectory, "class");
    Path download = directory.resolve("download.zip");
    benchmarkClass.writeDownload(download);
    Path outputDirectory = directory.resolve("out");
    String selection =
        benchmarkClass.getExercises().stream()
            .map(ExerciseDefinition::id)
            .collect(Collectors.joining(","));

    long startNanos = System.nanoTime();
    long peakMegabytes = 0;
    try (ChildProcess grader =
        checkout.startProcess(
            "./lockstep",
            "grade",
            download.toString(),
            "--only",
            selection,
            "--out",
            outputDirectory.toString())) {
      while (!grader.exitsWithin(POLL_INTERVAL_MILLIS)) {
        grader.discardOutput();
        peakMegabytes = Math.max(peakMegabytes, grader.getResidentMegabytes());
      }
      grader.awaitExit(0);
    }
    double millis = (System.nanoTime() - startNanos) / 1e6;

    benchmarkClass.verifyGrades(outputDirectory.resolve("marks.csv"));
    return new GradingMeasurement(millis / benchmarkClass.getSubmissions().size(), peakMegabytes);
  }
}
