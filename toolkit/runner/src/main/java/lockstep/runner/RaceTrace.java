package lockstep.runner;

import lockstep.race.timeline.Timeline;

/**
 * The schedule on which a race failed.
 *
 * @param timeline its events; {@code toString} formats them as a table for a terminal
 * @param replayToken the value for {@link RunOptions#withReplayToken} that reruns the schedule
 */
public record RaceTrace(Timeline timeline, String replayToken) {
  /** Returns {@code message} as plain text, between the timeline and the replay token. */
  public String formatWithMessage(String message) {
    return timeline + "\n\n" + message + "\nReplay: " + replayToken;
  }
}
