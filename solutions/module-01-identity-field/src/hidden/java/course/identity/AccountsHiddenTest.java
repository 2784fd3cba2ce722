package course.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.Interceptor;

@Exercise
class AccountsHiddenTest {
  @Check(step = 1, name = "a login and a name are stored exactly as they are")
  void storesValuesWithoutNormalizing(Database db) throws SQLException {
    Accounts accounts = new Accounts(db.dataSource());

    for (String text : List.of(" d'ARCY ?\\%_; ", "", "\u00e9\u6559".repeat(20))) {
      AccountsTest.assertGranted(db, text, accounts.open(text, text), text);
    }
  }

  @Check(step = 1, name = "a database failure does not grant the login of a namesake")
  void openRejectsTakenLoginDespiteFailure(Race race) throws Exception {
    Accounts accounts = new Accounts(race.dataSource());
    defineFailingRequestForTakenLogin(race, () -> accounts.open("alice", "Alice"));
  }

  @Check(step = 1, name = "no other kind of database error is reported by the result of open")
  void openReportsEachError(Database db) {
    FailureAssertions.assertReportsEachError(
        db,
        "open",
        database -> {
          db.execute("DELETE FROM account");
          new Accounts(database).open("al", "Alice");
        });
  }

  @Check(step = 2, name = "a database failure during a rename does not grant a taken login")
  void renameRejectsTakenLoginDespiteFailure(Race race) throws Exception {
    Accounts accounts = new Accounts(race.dataSource());
    defineFailingRequestForTakenLogin(race, () -> accounts.rename(153, "bob"));
  }

  @Check(step = 2, name = "a login that is taken during a rename is recognized on PostgreSQL")
  void renameRecognizesPostgresDuplicateKey(Database db) throws Exception {
    AccountsTest.insertAliceAndBob(db);
    Interceptor otherUser =
        new ConcurrentInsertInterceptor(
            db, "INSERT INTO account VALUES (175, 'al', 'Alan')", "SET");
    Accounts accounts =
        new Accounts(PostgresSimulator.applyTo(Interceptor.around(db.dataSource(), otherUser)));

    assertThat(AccountsTest.requestTakenLogin("Alice", () -> accounts.rename(153, "al")))
        .withFailMessage("Alan got the login al first, but Alice was told that she has it.")
        .isFalse();
  }

  @Check(step = 2, name = "two threads of one server can rename different accounts")
  void twoThreadsRename(Race race) throws Exception {
    race.setUp(AccountsTest::insertAliceAndBob);
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> alice = race.actor("Alice", () -> accounts.rename(153, "al"));
    Actor<Boolean> bob = race.actor("Bob", () -> accounts.rename(164, "rob"));

    race.check(
        db -> {
          AccountsTest.assertGranted(db, "al", alice.result(), "Alice");
          AccountsTest.assertGranted(db, "rob", bob.result(), "Bob");
        });
  }

  @Check(step = 2, name = "no other kind of database error is reported by the result of rename")
  void renameReportsEachError(Database db) throws SQLException {
    AccountsTest.insertAliceAndBob(db);

    FailureAssertions.assertReportsEachError(
        db,
        "rename",
        database -> {
          db.execute("UPDATE account SET login = 'alice' WHERE id = 153");
          new Accounts(database).rename(153, "al");
        });
  }

  @Check(step = 2, name = "each call sees what another server has changed since the last call")
  void remembersNoLogins(Database db) throws SQLException {
    AccountsTest.insertAliceAndBob(db);
    db.setNextId("account", 200);
    Accounts accounts = new Accounts(db.dataSource());
    Accounts otherServer = new Accounts(db.dataSource());

    accounts.rename(153, "bob");
    otherServer.rename(164, "rob");
    AccountsTest.assertGranted(db, "bob", accounts.rename(153, "bob"), "Alice");
    otherServer.rename(153, "al");
    AccountsTest.assertGranted(db, "bob", accounts.rename(153, "bob"), "Alice");
    otherServer.rename(153, "al");
    AccountsTest.assertGranted(db, "bob", accounts.open("bob", "Bobby"), "Bobby");
    db.execute("DELETE FROM account WHERE login = 'bob'");
    AccountsTest.assertGranted(db, "bob", accounts.open("bob", "Robert"), "Robert");
    for (String login : List.of("", " d'ARCY ?\\%_; ", "\u00e9\u6559".repeat(20))) {
      AccountsTest.assertGranted(db, login, accounts.rename(153, login), "Alice");
    }
  }

  private static void defineFailingRequestForTakenLogin(Race race, Callable<Boolean> request)
      throws Exception {
    FailureAssertions.injectFailures(race);
    race.setUp(AccountsTest::insertAliceAndBob);
    Actor<Boolean> alice = race.actor("Alice", request);

    race.check(
        db -> {
          FailureAssertions.assertOnlySqlException(alice);
          assertThat(alice.succeeded() && alice.result())
              .withFailMessage("Another account has the login, but Alice was told that she got it.")
              .isFalse();
          RowAssertions.assertSameRows(
              "Alice asked for a taken login, so the table must not change.",
              AccountsTest.readAccounts(db),
              List.of("153 alice (Alice)", "164 bob (Bob)"));
        });
  }
}
