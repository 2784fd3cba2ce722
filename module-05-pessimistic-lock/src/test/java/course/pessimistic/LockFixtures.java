package course.pessimistic;

import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.LockRows;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.ReadWriteLockManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import lockstep.checks.PostgresTransactionRules;
import lockstep.race.db.Database;
import lockstep.race.jdbc.ConnectionSource;
import lockstep.race.jdbc.Interceptor;

/** The initial rows of the checks, and helpers that read and write lock rows. */
final class LockFixtures {
  // Process ids. The terminated process has no row.
  static final long TERMINATED = 1150;
  static final long ALICE = 1207;
  static final long BOB = 1311;
  static final long CAROL = 1415;

  // People
  static final long ADA = 7001;
  static final long FLANN = 7002;

  // Layers, which are also tables, and their features
  static final long PARCELS = 301;
  static final long BUILDINGS = 302;
  static final long ROADS = 303;
  static final long LOT_1 = 801;
  static final long LOT_2 = 802;
  static final long MILL = 803;

  // Versions, and the state that both reference
  static final long DEFAULT = 401;
  static final long SUBDIVISION = 402;
  static final long FIRST_STATE = 501;

  private LockFixtures() {}

  static void insertPeople(Database db) throws SQLException {
    db.execute("INSERT INTO person VALUES (7001, 'Ada', 'Lovelace'), (7002, 'Flann', 'O''Brien')");
  }

  static void insertProcesses(Database db) throws SQLException {
    db.execute("INSERT INTO lock_guard (kind) VALUES ('TABLE'), ('LAYER'), ('OBJECT'), ('STATE')");
    db.execute(
        """
        INSERT INTO processes (id, user_name, program)
        VALUES (1207, 'alice', 'MAP'), (1311, 'bob', 'MAP'), (1415, 'carol', 'MAP')
        """);
  }

  static void insertMap(Database db) throws SQLException {
    insertProcesses(db);
    db.execute(
        """
        INSERT INTO layers VALUES (301, 'Parcels', 'bob', 'METRES', 'UNCHECKED'),
          (302, 'Buildings', 'alice', 'METRES', 'UNCHECKED'),
          (303, 'Roads', 'carol', 'METRES', 'UNCHECKED')
        """);
    db.execute(
        """
        INSERT INTO features VALUES (801, 301, 'Lot 1', 20, 0, 0, 20, 30),
          (802, 301, 'Lot 2', 20, 20, 0, 40, 30), (803, 302, 'O''Brien''s mill', 12, 26, 12, 34, 18)
        """);
  }

  static void insertVersions(Database db) throws SQLException {
    insertProcesses(db);
    db.execute(
        "INSERT INTO versions VALUES (401, 'Default', NULL, 501), (402, 'Subdivision', 401, 501)");
    db.execute("INSERT INTO states VALUES (501, NULL)");
    db.execute("INSERT INTO state_changes VALUES (501, 801, 'Lovelace'), (501, 802, 'O''Brien')");
    db.execute("INSERT INTO state_tree (last_state_id) VALUES (600)");
  }

  /** Inserts a state in which Lot 1 belongs to {@code owner}. */
  static void insertState(Database db, long id, long parentId, String owner) throws SQLException {
    db.execute("INSERT INTO states VALUES (?, ?)", id, parentId);
    db.execute("INSERT INTO state_changes VALUES (?, ?, ?)", id, LOT_1, owner);
  }

  static Locks createLocks(DataSource database) {
    return new Locks(
        database, new ReadWriteLockManager(PostgresTransactionRules.applyTo(database)));
  }

  /** Inserts lock rows directly, without a lock manager. */
  static void insertLocks(Database db, Lock... locks) throws SQLException {
    try (Connection connection = db.dataSource().getConnection()) {
      for (Lock lock : locks) {
        LockRows.insert(connection, lock);
      }
    }
  }

  /** Returns the committed locks of {@code kinds}, or of all four kinds if none is given. */
  static List<Lock> findLocks(Database db, LockKind... kinds) throws SQLException {
    List<Lock> locks = new ArrayList<>();
    try (Connection connection = db.dataSource().getConnection()) {
      for (LockKind kind : kinds.length == 0 ? LockKind.values() : kinds) {
        for (long holder :
            db.column(Long.class, "SELECT DISTINCT process_id FROM " + kind.table())) {
          locks.addAll(LockRows.heldBy(connection, kind, holder));
        }
      }
    }
    return locks;
  }

  /** Returns a data source that fails each statement whose SQL starts with {@code sqlPrefix}. */
  static DataSource createFailingDataSource(String sqlPrefix, Database db) {
    return Interceptor.around(
        db.dataSource(),
        call -> {
          if (call.isStep() && call.text().startsWith(sqlPrefix)) {
            throw new SQLException("The connection was lost", "08006");
          }
          return call.proceed();
        });
  }

  /** Returns a data source that fails every statement while {@code failing} is true. */
  static DataSource createSwitchableDataSource(Database db, AtomicBoolean failing) {
    return new ConnectionSource(
        () -> (failing.get() ? createUnavailableDataSource(db) : db.dataSource()).getConnection());
  }

  /** Returns a data source that fails every statement. */
  static DataSource createUnavailableDataSource(Database db) {
    return createFailingDataSource("", db);
  }

  static String getProcessName(long processId) {
    return Map.of(ALICE, "Alice", BOB, "Bob", CAROL, "Carol")
        .getOrDefault(processId, "process " + processId);
  }
}
