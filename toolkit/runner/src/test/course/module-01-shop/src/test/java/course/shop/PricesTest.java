package course.shop;

import static org.assertj.core.api.Assertions.assertThat;

import lockstep.checks.Check;
import lockstep.checks.Exercise;

@Exercise
class PricesTest {
  @Check(step = 1, name = "the total is price times count")
  void total() {
    assertThat(new Prices().total(new Item(7, 3))).as("the total").isEqualTo(21);
  }

  @Check(step = 2, name = "a high price drops by ten")
  void high() {
    assertThat(new Prices().discounted(100)).isEqualTo(90);
  }

  @Check(step = 2, name = "a low price stays")
  void low() {
    assertThat(new Prices().discounted(99)).isEqualTo(99);
  }
}
