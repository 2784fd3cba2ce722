package lockstep.runner;

import java.time.Duration;
import lockstep.checks.DeclaredCheck;

/**
 * The CPU time limits of a check.
 *
 * @param perRace applies instead of {@code perCheck} to a race, which runs the code once per
 *     schedule. The default allows 5,000 schedules of 24 ms each.
 */
public record CpuLimits(Duration perCheck, Duration perRace) {
  public static final CpuLimits DEFAULT =
      new CpuLimits(Duration.ofSeconds(10), Duration.ofSeconds(120));

  Duration getLimit(DeclaredCheck declared) {
    return declared.race() ? perRace : perCheck;
  }
}
