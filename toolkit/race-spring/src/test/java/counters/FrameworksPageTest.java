package counters;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FrameworksPageTest {
  @Test
  void eachCodeBlockOfTheManualComesFromAnExample() throws IOException {
    StringBuilder examples = new StringBuilder();
    try (Stream<Path> files = Files.walk(Path.of("../../examples"))) {
      for (Path file :
          files.filter(path -> path.toString().matches(".*(\\.java|pom\\.xml)")).toList()) {
        examples.append(Files.readString(file));
      }
    }
    List<String> blocks =
        Pattern.compile("(?s)```(?:java|xml)\n(.*?)```")
            .matcher(Files.readString(Path.of("../../docs/frameworks.md")))
            .results()
            .map(block -> block.group(1))
            .toList();

    assertThat(blocks)
        .isNotEmpty()
        .allSatisfy(block -> assertThat(examples).containsIgnoringWhitespaces(block));
  }
}
