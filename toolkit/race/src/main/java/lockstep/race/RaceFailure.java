package lockstep.race;

import lockstep.race.timeline.Timeline;

/**
 * A failing schedule, as data for a terminal, a report or a web page.
 *
 * @param message the cause of the failure, without the timeline
 * @param timeline has no events if the race failed before an actor ran
 * @param replayToken the argument of {@link Scenario#replay} that runs this schedule again
 */
public record RaceFailure(String message, Timeline timeline, String replayToken) {}
