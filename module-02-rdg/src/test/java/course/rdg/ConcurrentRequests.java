package course.rdg;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.jdbc.ConnectionSource;

/** Races two requests on one server, to find state that they share, such as a static field. */
final class ConcurrentRequests {
  private ConcurrentRequests() {}

  /** A request of {@code user}, and the value that it must return. */
  record UserRequest(String user, RequestScope.RequestBody<?> body, Object expected) {}

  static void assertIndependent(Race race, UserRequest first, UserRequest second) {
    addActor(race, first);
    // The later exercises can be solved before 2.1, whose starter gives all threads one connection.
    if (isRegistryPerThread()) {
      addActor(race, second);
    }
  }

  private static void addActor(Race race, UserRequest request) {
    Actor<Object> actor =
        race.actor(
            request.user(), () -> (Object) RequestScope.run(race.dataSource(), request.body()));
    race.check(
        db ->
            assertThat(actor.result())
                .withFailMessage(
                    "%s's request should have ended with %s, but ended with %s. Look for a hard-coded value, or for a static field that the two requests share.",
                    request.user(), request.expected(), actor.result())
                .isEqualTo(request.expected()));
  }

  private static boolean isRegistryPerThread() {
    Connection connection = createClosedConnection();
    try {
      ConnectionRegistry.open(new ConnectionSource(() -> connection));
      try {
        ConnectionRegistry.current();
        FutureTask<Void> otherRequest = new FutureTask<>(ConcurrentRequests::runEmptyRequest);
        new Thread(otherRequest).start();
        otherRequest.get();
        return ConnectionRegistry.current() == connection;
      } finally {
        ConnectionRegistry.close();
      }
    } catch (SQLException | ExecutionException | InterruptedException | RuntimeException e) {
      return false;
    }
  }

  private static Void runEmptyRequest() throws SQLException {
    ConnectionRegistry.open(new ConnectionSource(ConcurrentRequests::createClosedConnection));
    ConnectionRegistry.current();
    ConnectionRegistry.close();
    return null;
  }

  /** Returns a connection to no database, on which isClosed() and getAutoCommit() are true. */
  private static Connection createClosedConnection() {
    return (Connection)
        Proxy.newProxyInstance(
            Connection.class.getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) -> method.getReturnType() == boolean.class ? true : null);
  }
}
