package lockstep.race.internal.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortWaitTimerTest {
  @ParameterizedTest
  @CsvSource({"Linux, 100000, 100000", "Windows 11, 100000, 0", "Windows 11, 2000000, 2000000"})
  void windowsTimerIsUsedOnlyForLongWaits(
      String operatingSystem, long timeoutNanos, long expectedTimerNanos)
      throws InterruptedException {
    List<Long> timerNanos = new ArrayList<>();
    Semaphore semaphore =
        new Semaphore(1) {
          @Override
          public boolean tryAcquire(long timeout, TimeUnit unit) throws InterruptedException {
            timerNanos.add(unit.toNanos(timeout));
            return super.tryAcquire(timeout, unit);
          }
        };
    ShortWaitTimer timer = new ShortWaitTimer(operatingSystem);

    assertThat(timer.tryAcquire(semaphore, timeoutNanos)).isTrue();
    assertThat(timer.tryAcquire(semaphore, timeoutNanos)).isFalse();
    assertThat(timerNanos).containsExactly(expectedTimerNanos, expectedTimerNanos);
  }
}
