package lockstep.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import lockstep.authoring.handout.HandoutContents;
import lockstep.course.Course;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Verifies which files of this repository a handout contains. */
class HandoutContentsTest {
  private static Map<String, byte[]> files;

  @BeforeAll
  static void createHandout() throws IOException {
    Course course = Course.load(CommandLineRunner.COURSE_ROOT);
    files = new HandoutContents(course, course.selectExercises("03"), Integer.MAX_VALUE).getFiles();
  }

  @Test
  void containsOnlyTheStudentsDirectories() {
    assertThat(listSubdirectories(""))
        .containsExactlyInAnyOrder(
            ".github", ".mvn", "docs", "module-03-optimistic-lock", "toolkit");
    assertThat(listSubdirectories("toolkit/"))
        .contains("checks", "cli", "course", "race", "runner", "stage", "support")
        .doesNotContain("authoring", "grader");
    assertThat(listSubdirectories("toolkit/cli/src/")).containsExactly("launcher", "main");
  }

  @Test
  void noSourceImportsInstructorCode() {
    Pattern instructorImport =
        Pattern.compile("import (static )?lockstep\\.(authoring|grader|cli\\.instructor)\\.");

    assertThat(files.keySet())
        .filteredOn(path -> instructorImport.matcher(readText(path)).find())
        .isEmpty();
  }

  @Test
  void rootPomListsOnlyModulesOfTheHandout() {
    assertThat(Pattern.compile("<module>(.*)</module>").matcher(readText("pom.xml")).results())
        .extracting(match -> match.group(1))
        .containsExactly("toolkit", "module-03-optimistic-lock");
  }

  @Test
  void containsEveryPageThatTheStudentManualLinksTo() {
    assertThat(Pattern.compile("]\\(([\\w-]+\\.md)").matcher(readText("docs/student.md")).results())
        .isNotEmpty()
        .allSatisfy(link -> assertThat(files.keySet()).contains("docs/" + link.group(1)));
  }

  private static List<String> listSubdirectories(String prefix) {
    return files.keySet().stream()
        .filter(path -> path.startsWith(prefix) && path.indexOf('/', prefix.length()) >= 0)
        .map(path -> path.substring(prefix.length(), path.indexOf('/', prefix.length())))
        .distinct()
        .toList();
  }

  private static String readText(String path) {
    return new String(files.get(path), UTF_8);
  }
}
