package lockstep.race.internal.db.server;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.race.db.DatabaseServer;
import lockstep.race.db.DatabaseUnavailableException;
import lockstep.race.internal.db.SqlDialect;
import lockstep.race.internal.db.mariadb.MariaDbDialect;
import lockstep.race.internal.db.postgresql.PostgreSqlDialect;
import lockstep.race.jdbc.SqlFormatter;

/** Connects to a server, and translates connection errors into messages for the user. */
final class ServerAddress {
  private static final Pattern HOST = Pattern.compile("//([^?]*@)?([^/?;]*)");
  private static final Pattern PASSWORD_IN_URL = Pattern.compile("(?i)[?&;]password=([^&]+)");
  private static final int MARIADB_UNKNOWN_DATABASE = 1049;

  final SqlDialect dialect;

  private final String url;
  private final String password;

  ServerAddress(String url, String password) {
    this.url = url;
    this.password = password;
    dialect =
        Stream.of(new PostgreSqlDialect(), new MariaDbDialect())
            .filter(candidate -> url.startsWith("jdbc:" + candidate.getId() + ":"))
            .findFirst()
            .orElseThrow(
                () ->
                    new DatabaseUnavailableException(
                        "The database must be a JDBC URL for PostgreSQL or MariaDB, such as"
                            + " jdbc:postgresql://localhost/course?user=ada or"
                            + " jdbc:mariadb://localhost/?user=ada. H2 needs no URL."));
    requireOptionalLibraries();
    Matcher host = HOST.matcher(url);
    if (host.find() && host.group(1) != null && url.indexOf('@') < url.lastIndexOf('/')) {
      throw new DatabaseUnavailableException(
          "A JDBC URL must not have a user name or password before an @. End it with ?user=NAME, and put the"
              + " password in "
              + DatabaseServer.PASSWORD_VARIABLE
              + ".");
    }
  }

  Connection connect() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("allowMultiQueries", "true");
    if (!password.isEmpty()) {
      properties.setProperty("password", password);
    }
    return Objects.requireNonNull(dialect.createDriver().connect(url, properties));
  }

  /** The cause is omitted, because a driver's message may quote the URL. */
  DatabaseUnavailableException translateException(SQLException error) {
    Matcher host = HOST.matcher(url);
    String server = dialect.getProductName() + " at " + (host.find() ? host.group(2) : "localhost");
    String driverMessage = redactPassword(SqlFormatter.getShortMessage(error));
    String state = Objects.requireNonNullElse(error.getSQLState(), "");
    if (state.startsWith("28") || state.equals("08004")) {
      return new DatabaseUnavailableException(
          "%s rejected the user or the password (%s). Name the user with ?user= in the URL, and put"
                  .formatted(server, driverMessage)
              + " the password in "
              + DatabaseServer.PASSWORD_VARIABLE
              + ".");
    }
    if (state.startsWith("08")) {
      return new DatabaseUnavailableException(
          server + " does not respond. Check that it is running, and check the host and the port.");
    }
    if (state.equals("3D000") || error.getErrorCode() == MARIADB_UNKNOWN_DATABASE) {
      return new DatabaseUnavailableException(
          server + " has no such database (" + driverMessage + ").");
    }
    return new DatabaseUnavailableException(
        dialect
            .findMissingGrant(error)
            .map(
                grant ->
                    "The user lacks a privilege on %s (%s). It needs: %s"
                        .formatted(server, driverMessage, grant))
            .orElse(server + " cannot be used: " + driverMessage));
  }

  private void requireOptionalLibraries() {
    try {
      dialect.createDriver();
      Class.forName("com.zaxxer.hikari.HikariDataSource");
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw new DatabaseUnavailableException(
          "To use "
              + dialect.getProductName()
              + ", add its JDBC driver and com.zaxxer:HikariCP as test dependencies. Missing class: "
              + e.getMessage());
    }
  }

  private String redactPassword(String message) {
    String redacted = message.replace(url, "the URL");
    Matcher inUrl = PASSWORD_IN_URL.matcher(url);
    String secret = inUrl.find() ? inUrl.group(1) : password;
    return secret.isEmpty() ? redacted : redacted.replace(secret, "***");
  }
}
