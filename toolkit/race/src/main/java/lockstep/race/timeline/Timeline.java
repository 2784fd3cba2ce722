package lockstep.race.timeline;

import java.util.List;

/** What the actors did, in order. */
public record Timeline(List<String> actors, List<Event> events) {
  /** The type of an {@link Event}. */
  public enum Kind {
    /** A statement, a commit, a rollback, or a step that the test names. */
    STEP,
    /** A statement or a Java lock acquisition that has to wait for another actor. */
    WAIT,
    /** A step that had to wait and now returns. */
    WAKE,
    /** A call with an injected failure. */
    FAULT,
    /** A note by the test, a Java access that conflicts, or how the actor ended. */
    NOTE
  }

  /**
   * One entry in an actor's column.
   *
   * @param actor an index into {@link Timeline#actors}
   * @param number counts the steps from 1, and is 0 for any other event
   * @param outcome the result, or empty
   * @param source such as {@code PersonRDG.java:48}, or empty
   */
  public record Event(
      int actor, int number, Kind kind, String text, String outcome, String source) {}

  /** Returns a Mermaid sequence diagram. */
  public String toMermaid() {
    return MermaidDiagram.of(this);
  }

  /** Returns a table with a column for each actor. Two columns fit in 80 characters. */
  @Override
  public String toString() {
    return TimelineTable.of(this);
  }
}
