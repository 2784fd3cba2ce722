package course.rdg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.util.concurrent.FutureTask;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;

@Exercise
class ConnectionRegistryHiddenTest {

  @Check(step = 1, name = "two threads with one name have a connection each")
  void threadsWithSameNameHaveSeparateConnections(Database db) throws Exception {
    ConnectionRegistry.open(db.dataSource());
    Connection ownConnection = ConnectionRegistry.current();
    FutureTask<Connection> otherRequest =
        new FutureTask<>(() -> RequestScope.run(db, ConnectionRegistry::current));
    new Thread(otherRequest, Thread.currentThread().getName()).start();
    Throwable thrown = catchThrowable(otherRequest::get);
    assertThat(thrown)
        .withFailMessage(
            () ->
                "Two threads have the same name, and the request of the second got "
                    + thrown.getCause())
        .isNull();
    Connection otherConnection = otherRequest.get();

    assertThat(
            otherConnection != ownConnection
                && ConnectionRegistry.current() == ownConnection
                && !ownConnection.isClosed())
        .withFailMessage("A request on a thread of the same name took this request's connection.")
        .isTrue();
    ConnectionRegistry.close();
  }

  @Check(step = 1, name = "many requests can be active at once")
  void supportsManyActiveRequests(Database db) throws Exception {
    try (Connection connection = db.dataSource().getConnection()) {
      // Each request gets a separate proxy, because a database server limits its connections.
      DataSource proxies =
          Interceptor.around(
              new ConnectionSource(() -> connection),
              call -> call.kind() == CallKind.CLOSE ? null : call.proceed());

      assertThat(keepsConnectionDuringOtherRequests(proxies, 130))
          .withFailMessage("With 130 requests active at once, one of them lost its connection.")
          .isTrue();
    }
  }

  private static boolean keepsConnectionDuringOtherRequests(DataSource dataSource, int requestCount)
      throws Exception {
    ConnectionRegistry.open(dataSource);
    Connection connection = ConnectionRegistry.current();
    return (requestCount == 1
            || ConnectionRegistryTest.callOnNewThread(
                () -> keepsConnectionDuringOtherRequests(dataSource, requestCount - 1)))
        && ConnectionRegistry.current() == connection;
  }
}
