package lockstep.race;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The choices that determine one execution. Its text form is the replay token, such as {@code
 * bothSave:ABBA.3-A17}.
 *
 * @param letters one for each scheduling step: A for the first actor, B for the second
 * @param faultIndexes the JDBC calls that fail, numbered across all actors
 * @param stops where actors pause in addition to their statements and locks
 */
public record Schedule(String letters, List<Integer> faultIndexes, List<Stop> stops) {
  /** No step, no fault and no stop. */
  public static final Schedule EMPTY = new Schedule("", List.of(), List.of());

  private static final Pattern TOKEN =
      Pattern.compile(".*:([A-Z]*)((?:\\.[0-9]{1,6})*+)((?:-[A-Z][0-9]{1,9})*+)");

  /**
   * A pause before a Java access, or after a wait. The actor needs a letter to continue.
   *
   * @param position counts the actor's accesses, locks and statements from 1
   */
  public record Stop(int actorIndex, int position) {}

  /**
   * Parses a replay token.
   *
   * @throws IllegalArgumentException if {@code token} does not have the form of one
   */
  public static Schedule fromToken(String token) {
    Matcher parts = TOKEN.matcher(token.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "\"" + token + "\" is not a replay token. A token has the form bothSave:ABAB.");
    }
    return new Schedule(
        parts.group(1),
        Arrays.stream(parts.group(2).split("\\.", -1)).skip(1).map(Integer::valueOf).toList(),
        Arrays.stream(parts.group(3).split("-", -1))
            .skip(1)
            .map(stop -> new Stop(stop.charAt(0) - 'A', Integer.parseInt(stop.substring(1))))
            .toList());
  }

  /** Returns the letter of an actor: A for index 0. */
  public static char toLetter(int actorIndex) {
    return (char) ('A' + actorIndex);
  }

  /** Returns the actor index of each letter, in either case. White space and commas are skipped. */
  public static List<Integer> parseActorIndexes(String letters) {
    return letters
        .chars()
        .filter(c -> !Character.isWhitespace(c) && c != ',')
        .mapToObj(c -> Character.toUpperCase(c) - 'A')
        .toList();
  }

  /** Returns the replay token for the scenario with this id. */
  public String toToken(String scenarioId) {
    StringBuilder token = new StringBuilder(scenarioId).append(':').append(letters);
    faultIndexes.forEach(index -> token.append('.').append(index));
    stops.forEach(
        stop -> token.append('-').append(toLetter(stop.actorIndex)).append(stop.position));
    return token.toString();
  }
}
