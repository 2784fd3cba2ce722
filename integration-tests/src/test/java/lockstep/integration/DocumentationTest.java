package lockstep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the links and command lines of the manual, the lessons and the teaching notes. */
class DocumentationTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```\\w*$.*?^ *```$");
  private static final Pattern RELATIVE_LINK =
      Pattern.compile("\\]\\((?![a-z]+:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
  private static final Pattern COMMAND_WITH_COMMENT =
      Pattern.compile("(?m)^ *(\\./|\\.ci/|benchmark/|mvn |java |git |export ).*\\s#.*$");

  static List<Path> findPages() throws IOException {
    List<Path> directories = new ArrayList<>(List.of(ROOT, ROOT.resolve("docs")));
    for (CourseModule module : Course.load(ROOT).modules()) {
      directories.add(ROOT.resolve(module.name()));
      directories.add(ROOT.resolve("solutions").resolve(module.name()));
    }
    List<Path> pages = new ArrayList<>();
    for (Path directory : directories) {
      try (Stream<Path> files = Files.list(directory)) {
        files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("findPages")
  void relativeLinksResolve(Path page) throws IOException {
    for (MatchResult link : RELATIVE_LINK.matcher(readWithoutCode(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));

      assertThat(target).as("link in %s", page).exists();
      if (link.group(2) != null) {
        assertThat(readAnchors(target))
            .as("anchors of %s, linked from %s", target, page)
            .contains(link.group(2));
      }
    }
  }

  /** Interactive zsh and cmd.exe pass a trailing comment to the command as arguments. */
  @ParameterizedTest
  @MethodSource("findPages")
  void commandLinesHaveNoTrailingComment(Path page) throws IOException {
    Stream<String> commandsWithComment =
        COMMAND_WITH_COMMENT.matcher(Files.readString(page)).results().map(MatchResult::group);

    assertThat(commandsWithComment).as("command lines in %s", page).isEmpty();
  }

  /** Returns the anchors that GitHub generates for the headings of {@code page}. */
  private static List<String> readAnchors(Path page) throws IOException {
    return HEADING
        .matcher(readWithoutCode(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("[^\\p{L}\\d _-]", "").replace(' ', '-'))
        .toList();
  }

  private static String readWithoutCode(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }
}
