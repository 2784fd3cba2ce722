package course.rdg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class ConnectionRegistryTest {
  private static final QueryRunner SQL = new QueryRunner();
  private static final String CLEAR_PHONE = "UPDATE person SET phone = NULL WHERE id = ?";

  @Check(step = 1, name = "one user's rollback does not undo another's save")
  void requestsHaveTheirOwnTransactions(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, PersonRow.GRACE, PersonRow.EDNA));
    race.actor("Alice", () -> clearPhone(race, PersonRow.GRACE, Connection::commit));
    race.actor("Bob", () -> clearPhone(race, PersonRow.EDNA, Connection::rollback));
    race.check(
        db -> {
          List<String> clearedNames =
              db.column(String.class, "SELECT last_name FROM person WHERE phone IS NULL");
          assertThat(clearedNames)
              .withFailMessage(
                  "Alice committed her change to Grace Hopper, and it is gone. Her statements and her commit must use one connection, which no other request uses.")
              .contains("Hopper");
          assertThat(clearedNames)
              .withFailMessage(
                  "Bob rolled back his change to Edna O'Brien, and yet it is stored. His statements and his rollback must use one connection, which no other request uses.")
              .doesNotContain("O'Brien");
        });
  }

  @Check(step = 1, name = "a request gets the same connection from every call")
  void returnsSameConnectionWithinRequest(Database db) throws SQLException {
    Connection first = beginRequest(db.dataSource());
    Connection second = ConnectionRegistry.current();
    ConnectionRegistry.close();

    assertThat(second)
        .withFailMessage(
            "One request got two connections, so its statements cannot share a transaction.")
        .isSameAs(first);
  }

  @Check(step = 1, name = "a thread that is in no request gets no connection")
  void rejectsThreadOutsideRequest(Database db) throws SQLException {
    beginRequest(db.dataSource());
    Throwable thrown =
        CompletableFuture.supplyAsync(
                () -> catchThrowable(ConnectionRegistry::current), task -> new Thread(task).start())
            .join();
    ConnectionRegistry.close();

    assertIllegalState(thrown, "A thread that had begun no request asked for a connection");
  }

  @Check(step = 1, name = "each request gets its connection from the data source that it was given")
  void usesDataSourceOfEachRequest(Database db) throws Exception {
    try (Connection first = db.dataSource().getConnection();
        Connection second = db.dataSource().getConnection()) {
      ConnectionRegistry.open(new ConnectionSource(() -> first));
      Connection otherConnection =
          callOnNewThread(() -> beginRequest(new ConnectionSource(() -> second)));
      ConnectionRegistry.current().setAutoCommit(false);

      assertThat(!first.getAutoCommit() && otherConnection.getAutoCommit())
          .withFailMessage(
              "Two requests began with different data sources, and one got the other's connection.")
          .isTrue();
      ConnectionRegistry.close();
    }
  }

  @Check(step = 2, name = "ending a request closes its connection and commits nothing")
  void closeClosesConnectionWithoutCommit(Database db) throws SQLException {
    PersonRow.insertRows(db, PersonRow.GRACE);
    Connection connection = beginRequest(db.dataSource());
    connection.setAutoCommit(false);
    SQL.update(connection, CLEAR_PHONE, PersonRow.GRACE.id());
    ConnectionRegistry.close();

    assertThat(connection.isClosed())
        .withFailMessage(
            "The request has ended and its connection is still open. A database allows a limited"
                + " number of connections.")
        .isTrue();
    assertThat(PersonRow.readRows(db))
        .withFailMessage(
            "The request ended without a commit, and its uncommitted changes were stored.")
        .containsExactly(PersonRow.GRACE);
  }

  @Check(step = 2, name = "the thread's next request inherits no connection")
  void closeUnbindsConnection(Database db) throws SQLException {
    beginRequest(db.dataSource());
    ConnectionRegistry.close();

    assertIllegalState(
        catchThrowable(ConnectionRegistry::current),
        "Code asked for a connection after its request had ended");
    assertNextRequestWorks(db, "After an ordinary request");
  }

  @Check(step = 2, name = "a failed close is reported, and does not affect the next request")
  void failedCloseStillUnbindsConnection(Database db) throws SQLException {
    SQLException closeFailure = new SQLException("The network is down");
    beginRequest(
        Interceptor.around(
            db.dataSource(),
            call -> {
              Object result = call.proceed();
              if (call.kind() == CallKind.CLOSE) {
                throw closeFailure;
              }
              return result;
            }));

    assertThat(catchThrowable(ConnectionRegistry::close))
        .withFailMessage("Closing the connection failed, and close() threw no SQLException.")
        .isInstanceOf(SQLException.class);
    assertNextRequestWorks(db, "After a close that failed");
  }

  @Check(step = 2, name = "a failure to connect does not affect the next request")
  void failedConnectLeavesThreadUsable(Database db) throws SQLException {
    DataSource failingDataSource =
        new ConnectionSource(
            () -> {
              throw new SQLException("The network is down");
            });

    Throwable thrown = catchThrowable(() -> ConnectionRegistry.open(failingDataSource));
    // Like ConnectionFilter, this calls close() only if open() has returned.
    if (thrown == null) {
      thrown = catchThrowable(ConnectionRegistry::current);
      ConnectionRegistry.close();
    }

    assertThat(thrown)
        .withFailMessage("The data source could not connect, and no SQLException was thrown.")
        .isInstanceOf(SQLException.class);
    assertNextRequestWorks(db, "After a request that could not connect");
  }

  @Check(step = 2, name = "a thread cannot begin a request inside another")
  void rejectsNestedOpen(Database db) throws SQLException {
    List<Connection> openedConnections = new ArrayList<>();
    DataSource recordingDataSource =
        new ConnectionSource(
            () -> {
              openedConnections.add(db.dataSource().getConnection());
              return openedConnections.getLast();
            });
    Connection first = beginRequest(recordingDataSource);

    assertIllegalState(
        catchThrowable(() -> ConnectionRegistry.open(recordingDataSource)),
        "A thread began a request before its last one had ended");
    assertThat(ConnectionRegistry.current() == first && !first.isClosed())
        .withFailMessage("The rejected open() replaced or closed the first request's connection.")
        .isTrue();
    ConnectionRegistry.close();
    for (Connection connection : openedConnections) {
      assertThat(connection.isClosed())
          .withFailMessage("The rejected open() left a connection open forever.")
          .isTrue();
    }
  }

  @Check(step = 2, name = "a request that never uses its connection also begins and ends")
  void tracksRequestWithoutCurrentCall(Database db) throws SQLException {
    ConnectionRegistry.open(db.dataSource());
    assertIllegalState(
        catchThrowable(() -> ConnectionRegistry.open(db.dataSource())),
        "A thread began a request before its last one, which had not called current(), had ended");
    ConnectionRegistry.close();

    assertIllegalState(
        catchThrowable(ConnectionRegistry::current),
        "Code asked for a connection after its request had ended");
    assertNextRequestWorks(db, "After a request that did not use the database");
  }

  @Check(step = 2, name = "close affects only the request of its own thread, if there is one")
  void closeLeavesOtherRequestsOpen(Database db) throws Exception {
    Connection connection = beginRequest(db.dataSource());

    Throwable thrown =
        callOnNewThread(
            () ->
                catchThrowable(
                    () -> {
                      ConnectionRegistry.close();
                      beginRequest(db.dataSource());
                      ConnectionRegistry.close();
                      ConnectionRegistry.close();
                    }));

    assertThat(thrown)
        .withFailMessage(
            "Another thread called close() before, during and after its request, and got %s",
            thrown)
        .isNull();
    assertThat(
            catchThrowable(ConnectionRegistry::current) == null
                && ConnectionRegistry.current() == connection
                && !connection.isClosed())
        .withFailMessage(
            "Another thread called close(), and this thread's request lost its connection.")
        .isTrue();
    ConnectionRegistry.close();
  }

  @Check(step = 2, name = "two requests can begin and end at the same time")
  void requestsOverlap(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, PersonRow.GRACE, PersonRow.EDNA));
    race.forbidLeaks();
    for (PersonRow person : List.of(PersonRow.GRACE, PersonRow.EDNA)) {
      race.actor(
          person.firstName(),
          () -> {
            SQL.update(beginRequest(race.dataSource()), CLEAR_PHONE, person.id());
            ConnectionRegistry.close();
          });
    }
  }

  @Check(step = 2, name = "a broken connection is closed, and does not affect the next request")
  void closesBrokenConnection(Database db) throws SQLException {
    try (Connection connection = db.dataSource().getConnection()) {
      Interceptor brokenDriver =
          call -> {
            if (call.kind() == CallKind.ROLLBACK) {
              throw new SQLException("The network is down");
            }
            Object result = call.proceed();
            if (call.kind() == CallKind.CLOSE) {
              throw new IllegalArgumentException("The driver has a bug");
            }
            return result;
          };
      beginRequest(Interceptor.around(new ConnectionSource(() -> connection), brokenDriver))
          .setAutoCommit(false);

      catchThrowable(ConnectionRegistry::close);

      assertThat(connection.isClosed())
          .withFailMessage(
              "A request ended and its connection stayed open. If you roll back first, close the connection even if the rollback fails.")
          .isTrue();
      assertNextRequestWorks(db, "After a close that threw an unchecked exception");
    }
  }

  private interface TransactionCompletion {
    void completeTransaction(Connection connection) throws SQLException;
  }

  /** {@code close()} belongs to exercise step 2, so the race explorer closes the connection. */
  private static void clearPhone(Race race, PersonRow person, TransactionCompletion completion)
      throws SQLException {
    ConnectionRegistry.open(race.dataSource());
    ConnectionRegistry.current().setAutoCommit(false);
    SQL.update(ConnectionRegistry.current(), CLEAR_PHONE, person.id());
    completion.completeTransaction(ConnectionRegistry.current());
  }

  private static Connection beginRequest(DataSource dataSource) throws SQLException {
    ConnectionRegistry.open(dataSource);
    return ConnectionRegistry.current();
  }

  private static void assertIllegalState(Throwable thrown, String context) {
    assertThat(thrown)
        .withFailMessage(
            "%s. It must get an IllegalStateException, but %s was thrown.",
            context, thrown == null ? "nothing" : thrown)
        .isInstanceOf(IllegalStateException.class);
  }

  private static void assertNextRequestWorks(Database db, String context) throws SQLException {
    Throwable thrown =
        catchThrowable(() -> SQL.update(beginRequest(db.dataSource()), CLEAR_PHONE, 0));
    assertThat(thrown)
        .withFailMessage("%s, the next user whom this thread served got %s", context, thrown)
        .isNull();
    ConnectionRegistry.close();
  }

  static <T> T callOnNewThread(Callable<T> task) throws Exception {
    FutureTask<T> future = new FutureTask<>(task);
    new Thread(future).start();
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw new AssertionError(
          "While one request was active, a request on another thread got " + e.getCause(),
          e.getCause());
    }
  }
}
