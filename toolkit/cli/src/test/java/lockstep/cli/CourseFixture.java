package lockstep.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Exercises 1.1 (two steps), 1.2 (needs 1.1) and 2.1, none of which uses a database. */
final class CourseFixture {
  static final String SUMS = "module-01-sums/src/main/java/tiny/Sums.java";
  static final String MEANS = "module-01-sums/src/main/java/tiny/Means.java";
  static final String WORDS = "module-02-words/src/main/java/tiny/Words.java";
  static final String SUMS_TEST = "module-01-sums/src/test/java/tiny/SumsTest.java";
  static final String SUM_SOLUTION =
      "int total = 0; for (int number : numbers) { total += Math.abs(number); } return total;";

  private static final String SUMS_MANIFEST =
      """
      title = "Sums"
      # The solution uses Math.abs.
      [[exercise]]
      id = "1.1"
      title = "Add up"
      files = ["src/main/java/tiny/Sums.java"]
      test = "tiny.SumsTest"
      explanation = '''
        The sign is dropped
        before the addition.
        '''
      [[exercise.step]]
      title = "Positive numbers"
      points = 2
      hints = ["Which \\"loop\\"?", "Keep a total.", "Use +=."]
      [[exercise.step]]
      title = "Negative numbers"
      points = 3
      hints = ["Mind the sign."]
      [[exercise]]
      id = "1.2"
      title = "Take the mean"
      files = ["src/main/java/tiny/Means.java"]
      test = "tiny.MeansTest"
      needs = ["1.1"]
      [[exercise.step]]
      title = "Divide"
      points = 1
      hints = ["By what?"]
      """;
  private static final String WORDS_MANIFEST =
      """
      title = "Words"
      [[exercise]]
      id = "2.1"
      title = "Count"
      files = ["src/main/java/tiny/Words.java"]
      test = "tiny.WordsTest"
      [[exercise.step]]
      title = "Count them"
      points = 4
      hints = ["How long is it?"]
      """;
  private static final String POM =
      """
      <project>
        <modules>
          <module>toolkit</module>
          <module>module-01-sums</module>
          <module>module-02-words</module>
        </modules>
        <profiles>
          <profile><id>tool</id></profile>
          <!-- Instructor only. -->
          <profile><id>solutions</id><modules><module>solutions</module></modules></profile>
        </profiles>
      </project>
      """;

  final Path root;

  /** Wraps a directory that already contains the course, such as a handout. */
  CourseFixture(Path root) {
    this.root = root;
  }

  static CourseFixture createIn(Path root) throws IOException {
    CourseFixture course = new CourseFixture(root);
    course.writeFile("pom.xml", POM);
    course.writeFile("solutions/pom.xml", "<project>\n  <modules>\n  </modules>\n</project>\n");
    course.writeFile("lockstep", "#!/bin/sh\n");
    course.writeFile("toolkit/cli/src/main/java/Tool.java", "class Tool {}");
    course.writeFile("module-01-sums/exercises.toml", SUMS_MANIFEST);
    course.writeFile("module-02-words/exercises.toml", WORDS_MANIFEST);
    course.writeExercise(SUMS, SUM_SOLUTION, "3 == Sums.of(1, 2)", "3 == Sums.of(1, -2)");
    course.writeExercise(MEANS, "return Sums.of(numbers) / numbers.length;", "3 == Means.of(2, 4)");
    course.writeExercise(WORDS, "return numbers.length;", "2 == Words.of(7, 7)");
    return course;
  }

  CommandResult run(Object... arguments) {
    return CommandResult.runCommand(root, arguments);
  }

  /** Writes the class at {@code path} with {@code body} as the body of its only method. */
  void writeMethodBody(String path, String body) throws IOException {
    writeFile(path, createSource(path, body));
  }

  void copySolution(String path) throws IOException {
    writeFile(path, readFile("solutions/" + path));
  }

  void writeFile(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }

  void appendToFile(String path, String text) throws IOException {
    writeFile(path, readFile(path) + text);
  }

  String readFile(String path) throws IOException {
    return Files.readString(root.resolve(path));
  }

  static String getStarterSource(String path) {
    return createSource(path, "return 0;");
  }

  static String createSource(String path, String body) {
    return "package tiny;\nclass %s {\n  static int of(int... numbers) {\n    %s\n  }\n}\n"
        .formatted(getClassName(path), body);
  }

  private void writeExercise(String path, String solution, String... stepConditions)
      throws IOException {
    writeFile(path, getStarterSource(path));
    writeFile(path.replace("/src/", "/.starters/src/"), getStarterSource(path));
    writeMethodBody("solutions/" + path, solution);
    StringBuilder checks = new StringBuilder();
    for (int step = 1; step <= stepConditions.length; step++) {
      checks.append(
          """
            @lockstep.checks.Check(step = %d, name = "%s")
            void step%1$d() { if (!(%2$s)) throw new AssertionError("Wrong in step %1$d."); }
          """
              .formatted(step, stepConditions[step - 1]));
    }
    writeFile(
        path.replace("/main/", "/test/").replace(".java", "Test.java"),
        "package tiny;\n@lockstep.checks.Exercise\nclass %sTest {\n%s}\n"
            .formatted(getClassName(path), checks));
  }

  private static String getClassName(String path) {
    return path.replaceAll(".*/|\\.java", "");
  }
}
