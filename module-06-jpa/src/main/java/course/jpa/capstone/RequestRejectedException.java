package course.jpa.capstone;

/** A request breaks a rule of {@link SeatReservations}. It never reports a database failure. */
public final class RequestRejectedException extends Exception {
  private static final long serialVersionUID = 1;

  /** The rule that the request breaks. */
  public enum Reason {
    /** The show does not exist, or has no seat with a requested number. */
    NO_SUCH_SEAT,
    /** A requested seat is in another active reservation. */
    SEAT_TAKEN,
    /** The reservation has expired, has been cancelled or has never existed. */
    NOT_ACTIVE,
    /** The reservation has another revision than the expected one. */
    STALE_REVISION,
    /** The customer would have more than four seats for the show. */
    LIMIT_EXCEEDED
  }

  private final Reason reason;

  public RequestRejectedException(Reason reason) {
    super(reason.name());
    this.reason = reason;
  }

  public Reason getReason() {
    return reason;
  }
}
