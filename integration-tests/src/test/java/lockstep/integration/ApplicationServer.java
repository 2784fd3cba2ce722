package lockstep.integration;

import com.zaxxer.hikari.HikariDataSource;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;
import lockstep.race.db.DatabaseServer;
import lockstep.support.WebApplication;
import lockstep.support.host.ApplicationDeployment;
import lockstep.support.host.WebHost;

/** A child JVM that serves a module's application from a shared database. */
record ApplicationServer(Process process, URI address) implements AutoCloseable {

  static ApplicationServer start(Path classDirectory, String application, String jdbcUrl)
      throws IOException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classDirectory + File.pathSeparator + System.getProperty("java.class.path"),
                ApplicationServer.class.getName(),
                application,
                jdbcUrl)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String address = process.inputReader().readLine();
    return new ApplicationServer(
        process, URI.create(Objects.requireNonNull(address, "The server did not start")));
  }

  public static void main(String[] args) throws Exception {
    try (HikariDataSource pool = new HikariDataSource();
        WebHost host = WebHost.start(0)) {
      pool.setJdbcUrl(args[1]);
      pool.setPassword(System.getenv(DatabaseServer.PASSWORD_VARIABLE));
      pool.setMaximumPoolSize(2 * LoadGenerator.USER_COUNT);
      var application = (WebApplication) Class.forName(args[0]).getConstructor().newInstance();
      host.setDeployment(ApplicationDeployment.of(application, pool, Clock.systemUTC()));
      System.out.println(host.getBaseUri());
      // Standard input reaches EOF when the test JVM exits, even if it is killed.
      System.in.readAllBytes();
    }
  }

  /** Kills the JVM without running shutdown hooks, and waits for it to exit. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
