package course.shop;

import static org.assertj.core.api.Assertions.assertThat;

import lockstep.checks.Check;
import lockstep.checks.Exercise;

@Exercise
class LabelTest {
  @Check(step = 1, name = "the label shows the name")
  void text() {
    assertThat(new Label().text("pie")).isEqualTo("PIE €");
  }
}
