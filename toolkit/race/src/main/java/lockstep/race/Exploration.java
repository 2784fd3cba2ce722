package lockstep.race;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The result of a search.
 *
 * @param schedules how many schedules were executed
 * @param failure the failing schedule with the fewest preemptions and faults and then the shortest
 *     timeline; or why the search proves nothing, such as {@link Verdict#INCOMPLETE}
 * @param leftOut a phrase for each kind of schedule that the search did not cover
 * @param isReduced whether schedules were skipped because they are equivalent to executed ones
 */
public record Exploration(
    int schedules, Optional<Outcome> failure, List<String> leftOut, boolean isReduced) {
  /** Returns a phrase such as "all 14 schedules". */
  public String summary() {
    String count =
        String.format(Locale.ROOT, "%,d %s", schedules, schedules == 1 ? "schedule" : "schedules");
    if (!leftOut.isEmpty()) {
      return count + ", leaving out " + String.join("; ", leftOut);
    }
    if (schedules == 1 || failure.isPresent()) {
      return count;
    }
    return isReduced ? count + ", which cover all others" : "all " + count;
  }
}
