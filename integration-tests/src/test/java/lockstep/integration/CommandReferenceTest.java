package lockstep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares docs/commands.md with the picocli annotations of the commands. */
class CommandReferenceTest {
  private static final Pattern COMMAND_SECTION =
      Pattern.compile("(?ms)^### `([a-z-]+)`$(.*?)(?=^##|\\z)");
  private static final Pattern FIRST_TABLE_CELL = Pattern.compile("(?m)^\\| `[^|]+");
  private static final Pattern OPTION_NAME = Pattern.compile("(?<=`)--?[a-z][a-z-]*");

  @Test
  void referenceListsExactlyTheDeclaredCommandsAndOptions() throws IOException {
    assertThat(readDocumentedOptions()).containsKey("grade").isEqualTo(findDeclaredOptions());
  }

  private static Map<String, Set<String>> readDocumentedOptions() throws IOException {
    String page = Files.readString(Path.of("../docs/commands.md"));
    Map<String, Set<String>> optionsByCommand = new TreeMap<>();
    for (MatchResult section : COMMAND_SECTION.matcher(page).results().toList()) {
      List<String> options =
          FIRST_TABLE_CELL
              .matcher(section.group(2))
              .results()
              .flatMap(cell -> OPTION_NAME.matcher(cell.group()).results())
              .map(MatchResult::group)
              .toList();
      optionsByCommand.put(section.group(1), new TreeSet<>(options));
    }
    return optionsByCommand;
  }

  private static Map<String, Set<String>> findDeclaredOptions() {
    Map<String, Set<String>> optionsByCommand = new TreeMap<>();
    for (JavaClass type : ArchitectureTest.TOOLKIT_CLASSES) {
      if (type.isAnnotatedWith(Command.class)) {
        // The full repository extends a command of the handout with more options.
        optionsByCommand
            .computeIfAbsent(
                type.getAnnotationOfType(Command.class).name(), name -> new TreeSet<>())
            .addAll(findOptionNames(type.reflect()));
      }
    }
    return optionsByCommand;
  }

  private static Set<String> findOptionNames(Class<?> type) {
    Set<String> names = new TreeSet<>();
    for (Field field : type.getDeclaredFields()) {
      if (field.isAnnotationPresent(Option.class)) {
        names.addAll(List.of(field.getAnnotation(Option.class).names()));
      } else if (field.isAnnotationPresent(Mixin.class)) {
        names.addAll(findOptionNames(field.getType()));
      }
    }
    return names;
  }
}
