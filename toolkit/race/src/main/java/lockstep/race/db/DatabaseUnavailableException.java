package lockstep.race.db;

/** A server cannot be used. The message names the cause and never contains the password. */
public final class DatabaseUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DatabaseUnavailableException(String message) {
    super(message);
  }
}
