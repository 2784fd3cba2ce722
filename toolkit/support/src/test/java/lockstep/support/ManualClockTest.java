package lockstep.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

class ManualClockTest {
  @Test
  void withZoneSharesInstantWithOriginalClock() {
    ManualClock clock = new ManualClock(Instant.EPOCH);
    Clock montreal = clock.withZone(ZoneId.of("America/Montreal"));

    clock.advance(Duration.ofSeconds(90));

    assertThat(montreal.instant()).isEqualTo(Instant.ofEpochSecond(90));
  }
}
