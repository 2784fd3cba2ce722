package lockstep.cli.command;

import lockstep.io.LockstepException;
import lockstep.race.db.DatabaseEngine;
import lockstep.race.db.DatabaseServer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --db} option. A command declares it as {@code @Mixin DatabaseOption database}. */
public final class DatabaseOption {
  @Option(
      names = "--db",
      paramLabel = "URL",
      description =
          "The JDBC URL of a PostgreSQL or MariaDB server to use instead of H2. Set the password"
              + " in the environment variable "
              + DatabaseServer.PASSWORD_VARIABLE
              + ".")
  private @Nullable String url;

  /**
   * Returns H2, or connects to the server, so that a connection error is reported before any check
   * runs.
   *
   * @throws LockstepException if the value of {@code --db} is not a JDBC URL
   */
  public DatabaseEngine connectEngine() {
    if (url == null) {
      return DatabaseEngine.H2;
    }
    if (!url.startsWith("jdbc:")) {
      throw new LockstepException(
          "--db requires a JDBC URL, such as jdbc:postgresql://localhost/lockstep?user=ada");
    }
    return DatabaseServer.connect(url);
  }
}
