package lockstep.quiz;

/** What a question asks for. */
public enum QuestionKind {
  STATEMENT_RESULT("Predict the result of a statement"),
  FINAL_ROWS("Predict the final rows"),
  EXCEPTION("Predict an exception"),
  SCHEDULE("Select the failing schedule"),
  ISOLATION("Select the isolation level"),
  IMPLEMENTATION("Select the safe implementation"),
  FIX("Select the lines to change");

  private final String title;

  QuestionKind(String title) {
    this.title = title;
  }

  public String getTitle() {
    return title;
  }

  boolean hasCodeChoices() {
    return this == IMPLEMENTATION || this == FIX;
  }

  /** Returns whether the choices are a fixed scale, whose order must be kept. */
  boolean hasOrderedChoices() {
    return this == EXCEPTION || this == ISOLATION;
  }
}
