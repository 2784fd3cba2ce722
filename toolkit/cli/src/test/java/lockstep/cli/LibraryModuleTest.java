package lockstep.cli;

import static lockstep.cli.CourseFixture.MEANS;
import static lockstep.cli.CourseFixture.SUMS;
import static lockstep.cli.CourseFixture.WORDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import lockstep.course.ModuleLibraries;
import lockstep.io.FileTrees;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Module 02 of the fixture declares a library, and has a profile in the root POM. */
class LibraryModuleTest extends HandoutTestBase {
  private static final String MODULE_POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>lockstep</groupId><artifactId>module-02-words</artifactId><version>1.0</version>
        <dependencies>
          <dependency><artifactId>lockstep-support</artifactId><groupId>lockstep</groupId></dependency>
          <dependency>
            <groupId>org.springframework</groupId><artifactId>spring-core</artifactId><version>7.0.7</version>
          </dependency>
        </dependencies>
        <build><plugins>
          <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.9.0</version></plugin>
        </plugins></build>
      </project>
      """;
  private static final String PROFILE =
      "<profile><id>module-02-words</id><modules>\n        <module>module-02-words</module></modules></profile>";
  private static final String LIBRARY_SOLUTION =
      "return org.springframework.util.ObjectUtils.toObjectArray(numbers).length;";

  @BeforeEach
  void declareLibrary() throws IOException {
    course.writeFile("module-02-words/pom.xml", MODULE_POM);
    course.writeFile(
        "module-02-words/exercises.toml",
        "allowed_api = [\"org.springframework.util.ObjectUtils#toObjectArray\"]\n"
            + course.readFile("module-02-words/exercises.toml"));
    course.writeFile(
        "pom.xml",
        course
            .readFile("pom.xml")
            .replace("\n    <module>module-02-words</module>", "")
            .replace("<profiles>", "<profiles>" + PROFILE));
  }

  @Test
  void checkSkipsModuleThatIsNotStartedButDoesNotPassIt() throws IOException {
    course.copySolution(SUMS);
    course.copySolution(MEANS);

    assertThat(course.run("check").assertChecksFailed())
        .contains("Module 02 was not checked", "check 02")
        .doesNotContain("FAILED");
    JsonNode results =
        new ObjectMapper().readTree(course.run("check", "--json").assertChecksFailed());
    assertThat(results)
        .extracting(result -> result.get("id").asText() + " " + result.get("passed"))
        .containsExactly("1.1 true", "1.2 true", "2.1 false");
    assertThat(course.run("list").assertSuccess()).contains("2.1");
    assertThat(ModuleLibraries.getStoreDirectory(course.root)).doesNotExist();
  }

  @Test
  void studentReceivesModuleByUpdateAndDownloadsItsLibrariesOnce() throws IOException {
    course.run("handout", "01", "--out", student.root).assertSuccess();
    assertThat(student.readFile("pom.xml")).doesNotContain("<module>module-02");
    Path secondHandout = directory.resolve("week 2");
    course.run("handout", "02", "--out", secondHandout).assertSuccess();
    assertThat(new CourseFixture(secondHandout).readFile("pom.xml"))
        .as("the only module is built without a profile")
        .containsSubsequence("<module>module-02-words</module>", "<profiles>");

    assertThat(student.run("update", secondHandout).assertSuccess()).doesNotContain("Replaced");
    assertThat(student.readFile("pom.xml")).contains(PROFILE).containsOnlyOnce("<module>module-02");

    student.writeMethodBody(WORDS, LIBRARY_SOLUTION);
    CommandResult firstCheck = student.run("check");
    assertThat(firstCheck.err()).contains("Downloading the libraries of module-02-words");
    assertThat(firstCheck.out()).containsPattern("passed +2\\.1");
    CommandResult secondCheck = student.run("check", "02");
    secondCheck.assertSuccess();
    assertThat(secondCheck.err()).isEmpty();
  }

  @Test
  void addedModuleDoesNotChangeTheTotalOfAnEarlierGradingRun() throws IOException {
    CourseFixture submission = new CourseFixture(directory.resolve("class/ada"));
    submission.writeFile(SUMS, course.readFile("solutions/" + SUMS));
    submission.writeMethodBody(WORDS, LIBRARY_SOLUTION);
    Path download = directory.resolve("class");
    Path grades = directory.resolve("grades");
    course.run("grade", download, "--out", grades).assertSuccess();
    String gradesCsv = Files.readString(grades.resolve("marks.csv"));

    course.run("new", "module", "seats").assertSuccess();

    course.run("grade", download, "--out", grades).assertSuccess();
    assertThat(grades.resolve("marks.csv")).hasContent(gradesCsv);
    assertThat(course.run("grade", download, "--out", directory.resolve("new")).assertError())
        .contains("To grade every attempted module, pass --only 01,02.");
  }

  @Test
  void changedPomReplacesTheDownloadedLibraries() throws IOException {
    course.run("check", "02").assertChecksFailed();
    course.writeFile(
        "module-02-words/pom.xml", MODULE_POM.replace("spring-core", "spring-expression"));

    assertThat(course.run("check", "02").err()).contains("Downloading");
    assertThat(FileTrees.listFiles(ModuleLibraries.getStoreDirectory(course.root)))
        .extracting(jar -> jar.getFileName().toString())
        .containsOnlyOnce(
            "org.springframework.spring-core-7.0.7.jar",
            "org.springframework.spring-expression-7.0.7.jar");
  }

  @Test
  void newModuleLeavesProfilesUnchanged() throws IOException {
    course.run("new", "module", "seats").assertSuccess();

    assertThat(course.readFile("pom.xml"))
        .contains(PROFILE)
        .containsSubsequence("module-01-sums", "module-03-seats", "<profiles>");
  }

  @Test
  void invalidAllowedApiEntryIsRejected() throws IOException {
    course.writeFile(
        "module-01-sums/exercises.toml",
        "allowed_api = [\"org.example\"]\n" + course.readFile("module-01-sums/exercises.toml"));

    assertThat(course.run("list").assertError())
        .contains("module-01-sums/exercises.toml", "'org.example' in 'allowed_api' must be");
  }
}
