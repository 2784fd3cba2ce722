package lockstep.runner.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClassApiTest {
  @Test
  void privateClassIsPartOfApiOnlyIfItIsInherited() throws IOException, CompilationException {
    String subclass = "static class Visible extends Base {}";

    assertThat(describeApi("Thread", subclass)).isNotEqualTo(describeApi("Object", subclass));
    assertThat(describeApi("Thread", "")).isEqualTo(describeApi("Object", ""));
  }

  private static String describeApi(String superclass, String otherMember)
      throws IOException, CompilationException {
    String source =
        "class Outer { private static class Base extends %s {} %s }"
            .formatted(superclass, otherMember);
    return ClassApi.of(
        new InMemoryJavac(List.of())
            .compile(Map.of("Outer.java", source), Map.of(), path -> {})
            .get("Outer.java")
            .values());
  }
}
