package lockstep.race;

import java.sql.SQLException;
import lockstep.race.jdbc.CallKind;

/**
 * The exception that the explorer injects into a JDBC call. The call has no effect, except that a
 * failed {@code close} still closes.
 */
public final class InjectedFailure extends SQLException {
  private static final long serialVersionUID = 1;
  private static final String IO_ERROR = "58030";

  private final CallKind kind;
  private final String method;

  public InjectedFailure(CallKind kind, String method) {
    super("The check made " + method + "() fail", IO_ERROR);
    this.kind = kind;
    this.method = method;
  }

  public CallKind kind() {
    return kind;
  }

  /** Returns the name of the JDBC method that failed. */
  public String method() {
    return method;
  }
}
