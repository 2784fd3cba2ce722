package lockstep.race.internal.search;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import lockstep.race.anomaly.IsolationLevel;

/**
 * A schema and the operations of each actor. The class is in a package that the explorer does not
 * reload, so that a test can pass a program to {@code ProgramInterpreter} and collect its outcomes.
 *
 * @param tables the tables whose final rows are part of an outcome
 */
public record GeneratedProgram(String ddl, List<String> tables, List<ActorProgram> actors) {
  /** How an actor's statements are committed. */
  public enum Ending {
    AUTO_COMMIT,
    COMMIT,
    ROLLBACK
  }

  /** An operation is SQL, or else the name of a Java operation in lower case. */
  public record ActorProgram(IsolationLevel isolation, Ending ending, List<String> operations) {}

  public static final AtomicReference<GeneratedProgram> CURRENT = new AtomicReference<>();
  public static final Set<String> OUTCOMES = ConcurrentHashMap.newKeySet();
}
