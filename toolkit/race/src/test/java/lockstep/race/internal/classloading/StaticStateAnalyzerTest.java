package lockstep.race.internal.classloading;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

class StaticStateAnalyzerTest {
  static class ImmutableConstants {
    static final DateTimeFormatter FORMAT = DateTimeFormatter.ISO_DATE;
    static final List<String> LABELS = List.of("Home", "Work");
    static final Set<Integer> SIZES = Set.of(1, 2);
  }

  static class GrowingList {
    static final List<String> SEEN = new ArrayList<>();
  }

  static class MutableElements {
    static final List<AtomicInteger> COUNTS = List.of(new AtomicInteger());
  }

  static class Reassigned {
    static List<String> seen = List.of();
  }

  static class LineTable {
    static final int[] JTE_LINE_INFO = {1};
  }

  @Test
  void immutableCollectionsOfImmutableElementsAreNotState() throws IOException {
    assertThat(hasState(readClass(ImmutableConstants.class))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {GrowingList.class, MutableElements.class, Reassigned.class, LineTable.class})
  void mutableStaticFieldsAreState(Class<?> type) throws IOException {
    assertThat(hasState(readClass(type))).isTrue();
  }

  @Test
  void lineTableOfGeneratedTemplateIsNotState() throws IOException {
    ClassNode template = readClass(LineTable.class);
    template.name = "course/shop/jte/JteformGenerated";

    assertThat(hasState(template)).isFalse();
  }

  private static boolean hasState(ClassNode type) {
    return StaticStateAnalyzer.hasStaticState(type, name -> Optional.empty());
  }

  private static ClassNode readClass(Class<?> type) throws IOException {
    ClassNode node = new ClassNode();
    new ClassReader(type.getName()).accept(node, 0);
    return node;
  }
}
