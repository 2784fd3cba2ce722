package lockstep.stage.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import lockstep.course.CourseModule;

/**
 * The Java code blocks of a module's lecture notes. Tests apply them, so an outdated block fails a
 * test.
 */
record LectureNotes(List<String> codeBlocks) {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\\R(.*?)```");

  static LectureNotes of(CourseModule module) throws IOException {
    String notes = Files.readString(module.solutionsDirectory().resolve("README.md"));
    return new LectureNotes(
        JAVA_BLOCK.matcher(notes).results().map(block -> block.group(1)).toList());
  }

  /** Returns the only code block that contains {@code fragment}. */
  String findCodeBlock(String fragment) {
    List<String> matches = codeBlocks.stream().filter(block -> block.contains(fragment)).toList();
    assertThat(matches).as("code blocks in the lecture notes that contain " + fragment).hasSize(1);
    return matches.getFirst();
  }
}
