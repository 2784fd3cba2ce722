package lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.io.TextFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Tests handout, pack and grade end to end. Requires git, Maven and unzip. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class AssignmentIT {
  @TempDir private Path directory;

  @Test
  void module03SolutionsEarnAllPointsAfterUpdate() throws Exception {
    Course course = Course.load(RealCourseTest.ROOT);
    CourseModule module = course.getModule("03");
    CommandResult.runCommand(
            course.root(), "handout", "03", "--out", directory.resolve("out/week3"))
        .assertSuccess();
    TestShell.inDirectory(directory).run("unzip -q out/week3.zip").assertSuccess();
    TestShell student = TestShell.inDirectory(directory.resolve("week3"));

    assertThat(student.run("./lockstep").assertChecksFailed()).contains("3.1 ", "FAILED");
    assertThat(student.run("mvn -B test").assertChecksFailed()).contains("There are test failures");
    assertThat(student.run("./lockstep solution 3.1").assertError())
        .contains("requires the solutions");
    assertHasNoInstructorCommands(student);
    assertThat(fetchLecturePage(student)).contains(module.title());
    assertContainsNoSolution(student.directory(), course);

    for (ExerciseFile file : module.getExerciseFiles()) {
      Files.write(
          student.directory().resolve(course.toRelativePath(file.workingCopy())),
          Files.readAllBytes(file.solution()));
    }
    student.run("./lockstep reset 03; ./lockstep check 3.1").assertChecksFailed();
    student.run("./lockstep undo").assertSuccess();
    CommandResult.runCommand(
            course.root(), "handout", "04", "--out", directory.resolve("out/week4"))
        .assertSuccess();
    student.run("./lockstep update ../out/week4.zip").assertSuccess();
    student.run("mvn -B test -pl " + module.name() + " && mvn -B test-compile").assertSuccess();
    int points = module.exercises().stream().mapToInt(ExerciseDefinition::getMaxPoints).sum();
    assertThat(student.run("./lockstep pack 03 --out ../submissions/ada.zip").assertSuccess())
        .contains("%d of %1$d points.".formatted(points));

    assertThat(gradeSubmissions(course.root(), "03")).contains(",%d,%1$d,".formatted(points));
  }

  @Test
  void newExercisePassesVerifyHandoutAndGrade() throws Exception {
    Path root = Files.createDirectory(directory.resolve("course"));
    TestShell.inDirectory(root).commitProject();
    CourseFixture instructor = new CourseFixture(root);
    instructor.run("new", "module", "audit-log", "AuditTrail").assertSuccess();
    CourseModule module = Course.load(root).modules().getLast();
    instructor
        .run("new", "exercise", module.name(), "SeatBooking", "--title", "The last seat")
        .assertSuccess();
    instructor.writeFile(
        "solutions/" + module.name() + "/points.toml", "\"%d.2\" = [7]".formatted(module.number()));
    Course course = Course.load(root);
    ExerciseDefinition exercise = course.getExercises().getLast();

    instructor.run("verify", module.name()).assertSuccess();
    TestShell.inDirectory(root)
        .run(
            "mvn -B verify -Psolutions -Dtest='course.auditlog.*Test' -pl .,solutions/"
                + module.name())
        .assertSuccess();
    instructor.run("handout", module.name(), "--out", directory.resolve("student")).assertSuccess();
    CourseFixture student = new CourseFixture(directory.resolve("student"));
    ExerciseFile file = exercise.files().getFirst();
    String solution = Files.readString(file.solution());
    student.writeFile(course.toRelativePath(file.workingCopy()), solution);
    assertThat(
            student
                .run("pack", module.name(), "--out", directory.resolve("submissions/ada.zip"))
                .assertSuccess())
        .contains("7 of 9 points.");
    student.writeFile(
        course.toRelativePath(file.workingCopy()),
        solution.replace("return sql", "return showId < 400 && sql"));
    assertThat(
            student
                .run(
                    "pack", module.name(), "--out", directory.resolve("submissions/overfitted.zip"))
                .assertSuccess())
        .contains("7 of 9 points.");

    assertThat(gradeSubmissions(root, module.name()))
        .containsPattern("ada.*,7,9,0,7")
        .containsPattern("overfitted.*,0,9,0,0");
  }

  private static void assertHasNoInstructorCommands(TestShell student) throws Exception {
    assertThat(student.run("./lockstep help").assertSuccess())
        .containsSubsequence("\n  reset ", "\n  undo ", "\n  pack ", "\n  update ", "\n  lecture ")
        .doesNotContainPattern("\n  (solution|goto|handout|grade|gradescope|verify|new) ");
    for (String command : List.of("handout", "grade", "gradescope", "verify", "new")) {
      assertThat(student.run("./lockstep " + command).assertError())
          .contains("'" + command + "' is an instructor command");
    }
  }

  private static String fetchLecturePage(TestShell student)
      throws IOException, InterruptedException {
    Process lecture =
        student
            .createProcessBuilder("exec ./lockstep lecture 03 --port 0")
            .redirectErrorStream(true)
            .start();
    try {
      String firstLine = lecture.inputReader().readLine();
      assertThat(firstLine).contains(" is at http://");
      try (InputStream page =
          URI.create(firstLine.replaceFirst(".* is at ", "")).toURL().openStream()) {
        return new String(page.readAllBytes(), UTF_8);
      }
    } finally {
      lecture.destroy();
      lecture.waitFor();
    }
  }

  private String gradeSubmissions(Path root, String selection) {
    Path outputDirectory = directory.resolve("grades");
    CommandResult.runCommand(
            root,
            "grade",
            directory.resolve("submissions"),
            "--only",
            selection,
            "--out",
            outputDirectory)
        .assertSuccess();
    return TextFiles.read(outputDirectory.resolve("marks.csv"));
  }

  /**
   * Scans every file and the project's jars, independently of the handout command's leak detector.
   */
  private static void assertContainsNoSolution(Path handoutRoot, Course course) throws IOException {
    List<String> contents = new ArrayList<>();
    collectContents(handoutRoot, contents);
    for (CourseModule module : course.modules().subList(2, course.modules().size())) {
      for (ExerciseFile file : module.getExerciseFiles()) {
        Set<String> added = getSignificantLines(TextFiles.read(file.solution()));
        added.removeAll(getSignificantLines(TextFiles.read(file.starter())));
        if (added.size() >= 3) {
          assertThat(
                  contents.stream().anyMatch(content -> added.stream().allMatch(content::contains)))
              .as("the solution of %s is in the handout", file.path())
              .isFalse();
        }
      }
    }
  }

  private static void collectContents(Path directory, List<String> contents) throws IOException {
    try (Stream<Path> files = Files.walk(directory).filter(Files::isRegularFile)) {
      for (Path file : files.toList()) {
        String name = TextFiles.toRelativePath(directory, file);
        assertThat(name)
            .doesNotContainPattern(
                "solutions/|HiddenTest|\\.patch$|^\\.git/|course/(unitofwork|pessimistic)");
        assertThat(name)
            .doesNotContainPattern("(toolkit/|lockstep[/-])(grader|authoring)|cli/instructor/");
        if (name.matches(".*/lockstep-[^/]*\\.jar")) {
          try (FileSystem jar = FileSystems.newFileSystem(file)) {
            collectContents(jar.getPath("/"), contents);
          }
        } else if (!name.matches(".*\\.(jar|jsa)")) {
          contents.add(new String(Files.readAllBytes(file), UTF_8));
        }
      }
    }
  }

  private static Set<String> getSignificantLines(String source) {
    return source
        .lines()
        .map(String::strip)
        .filter(line -> line.length() > 15 && !line.startsWith("import"))
        .collect(Collectors.toCollection(HashSet::new));
  }
}
