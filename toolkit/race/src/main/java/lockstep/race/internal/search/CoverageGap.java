package lockstep.race.internal.search;

import java.util.Locale;

/**
 * A reason why a search did not cover every behaviour.
 *
 * @param omitted completes the phrase "leaving out ..."
 * @param explanation the cause and the remedy
 */
record CoverageGap(GapType type, String omitted, String explanation) {
  enum GapType {
    NONDETERMINISM,
    STATEMENT_LIMIT,
    OBJECT_LIMIT,
    SCHEDULE_LIMIT
  }

  static CoverageGap ofNondeterminism(String difference, boolean hasServerWakeUps) {
    return new CoverageGap(
        GapType.NONDETERMINISM,
        "those in which the code did not repeat its earlier steps",
        "The code is nondeterministic. "
            + difference
            + "\n"
            + (hasServerWakeUps
                ? "The database server may have woken waiting statements in another order. Run this race on H2, where the explorer controls that order."
                : "Remove what differs between executions: random numbers, the system clock, the order of a HashSet of objects, or state in a library."));
  }

  static CoverageGap ofStatementLimit(String actorName, int maxStatements) {
    return new CoverageGap(
        GapType.STATEMENT_LIMIT,
        "those with more than " + maxStatements + " statements",
        "%s was still running at the limit of %d statements while another actor was ready. If it polls or retries, limit its attempts, or make a failed attempt change nothing: no counter, no row and no use of the system clock. Otherwise increase the limit with race.budget(schedules, statements)."
            .formatted(actorName, maxStatements));
  }

  static CoverageGap ofObjectLimit(int maxObjects) {
    return new CoverageGap(
        GapType.OBJECT_LIMIT,
        "races on some Java objects",
        String.format(
            Locale.ROOT,
            "The actors accessed more than %,d objects and array elements in one schedule, and the explorer tracks no more than that. Use less data.",
            maxObjects));
  }

  static CoverageGap ofScheduleLimit(int maxSchedules) {
    return new CoverageGap(
        GapType.SCHEDULE_LIMIT,
        "those beyond the schedule limit",
        String.format(
            Locale.ROOT,
            "The search stopped at its limit of %,d schedules. Use fewer actors or fewer conflicting statements, or increase the limit with race.budget(schedules, statements).",
            maxSchedules));
  }
}
