package course.unitofwork;

/** The result of a Transaction Script, which a view renders. */
public sealed interface Outcome {
  /** The whole change is stored. */
  record Done() implements Outcome {}

  /** Nothing is stored, because another user changed or deleted person {@code personId} first. */
  record Conflict(long personId) implements Outcome {}
}
