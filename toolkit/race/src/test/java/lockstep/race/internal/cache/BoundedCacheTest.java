package lockstep.race.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoundedCacheTest {
  @Test
  void computesValueAgainOnlyAfterCacheWasFull() {
    BoundedCache<String, Boolean> cache = new BoundedCache<>(2);
    List<String> computedKeys = new ArrayList<>();

    for (String key : List.of("a", "b", "a", "b", "c", "c", "a")) {
      assertThat(cache.getOrCompute(key, computedKeys::add)).isTrue();
    }

    assertThat(computedKeys).containsExactly("a", "b", "c", "a");
  }
}
