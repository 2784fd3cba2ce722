package course.shop;

import static org.assertj.core.api.Assertions.assertThat;

import lockstep.checks.Check;
import lockstep.checks.Exercise;

@Exercise
class PricesHiddenTest {
  @Check(step = 1, name = "another item has another total")
  void total() {
    assertThat(new Prices().total(new Item(4321, 2))).isEqualTo(8642);
  }
}
