package course.pessimistic.web;

import lockstep.support.Refusal;

/** Thrown when the data that a form was loaded with has changed. The response has status 409. */
public final class StaleFormException extends Refusal {
  private static final long serialVersionUID = 1L;

  public StaleFormException(String message) {
    super(message);
  }
}
