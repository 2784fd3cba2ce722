package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.PostgresTransactionRules;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.Interceptor;
import lockstep.race.jdbc.SqlFormatter;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class AccountsTest {
  private static final long ADA_ID = 131;
  private static final long ALAN_ID = 142;
  private static final String ADA_ROW = "131 ada (Ada Lovelace)";
  private static final String ALAN_ROW = "142 alan (Alan Turing)";

  // DbUtils copies the parameters into its error message, so these words mislead code that searches
  // it.
  private static final String OVERLONG_TEXT =
      "Unique index or primary key violation, duplicate key, 23505. ".repeat(2);

  @Check(step = 1, name = "of two users who want one login, one gets it and the other is told")
  void twoUsersOpen(Race race) {
    race.separateServers();
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> alice = addActor(race, "Alice", () -> accounts.open("al", "Alice"));
    Actor<Boolean> bob = addActor(race, "Bob", () -> accounts.open("al", "Bob"));

    race.check(db -> assertLoginGrantedOnce(db, alice, bob));
  }

  @Check(step = 1, name = "a free login is granted, and a taken one changes nothing")
  void grantsFreeLoginAndRejectsTakenLogin(Database db) throws Exception {
    Accounts accounts = new Accounts(PostgresTransactionRules.applyTo(db.dataSource()));

    assertThat(accounts.open("o'brien", "Edna O'Brien"))
        .withFailMessage("The login o'brien was free, but Edna was told that it is taken.")
        .isTrue();
    assertThat(requestTakenLogin("Flann", () -> accounts.open("o'brien", "Flann O'Brien")))
        .withFailMessage("The login o'brien is Edna's, but Flann was told that he has it.")
        .isFalse();
    assertThat(findOwners(db, "o'brien"))
        .withFailMessage(
            "The login o'brien is Edna's, but is stored for %s.", findOwners(db, "o'brien"))
        .containsExactly("Edna O'Brien");
  }

  @Check(
      step = 1,
      name = "an uncommitted insert of the same login by another program causes no error")
  void opensDuringAnImport(Race race) {
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> alice = addActor(race, "Alice", () -> accounts.open("al", "Alice"));
    addImportActor(race);

    race.check(db -> assertResultMatchesTable(db, alice));
  }

  @Check(step = 1, name = "a database failure is not reported as a taken login")
  void openReportsFailure(Race race) {
    FailureAssertions.injectFailures(race);
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> alice = addActor(race, "Alice", () -> accounts.open("al", "Alice"));

    race.check(db -> assertFailedOrGranted(db, alice));
  }

  @Check(step = 1, name = "another constraint violation is not reported as a taken login")
  void openPropagatesOtherConstraintViolations(Database db) {
    Accounts accounts = new Accounts(db.dataSource());

    assertRejectedWithException("an account without a name", () -> accounts.open("al", null));
    assertRejectedWithException(
        "a name that is too long", () -> accounts.open("al", OVERLONG_TEXT));
    assertRejectedWithException(
        "a login that is too long", () -> accounts.open(OVERLONG_TEXT, "Al"));
  }

  @Check(
      step = 1,
      name = "only exactly the same login counts as taken, and only while an account has it")
  void grantsSimilarAndReleasedLogins(Database db) throws SQLException {
    insertAdaAndAlan(db);
    db.setNextId("account", 200);
    Accounts accounts = new Accounts(db.dataSource());
    accounts.open("ada", "Ada Yonath");
    db.execute("DELETE FROM account WHERE login = 'ada'");

    for (String login : List.of("Alan", "al_n", "%", " alan", "ada")) {
      assertGranted(db, login, accounts.open(login, "Alan Turing"), "Alan Turing");
    }
    assertThat(accounts.open("alan", "Alan Turing"))
        .withFailMessage(
            "A second Alan Turing asked for the login alan, and was told that a new account has it.")
        .isFalse();
  }

  @Check(step = 1, name = "two threads of one server can open different accounts")
  void twoThreadsOpen(Race race) {
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> alice = race.actor("Alice", () -> accounts.open("alice", "Alice"));
    Actor<Boolean> bob = race.actor("Bob", () -> accounts.open("bob", "Bob"));

    race.check(
        db -> {
          assertGranted(db, "alice", alice.result(), "Alice");
          assertGranted(db, "bob", bob.result(), "Bob");
        });
  }

  @Check(step = 1, name = "a taken login is also recognized on PostgreSQL")
  void openRecognizesPostgresDuplicateKey(Database db) throws Exception {
    // The login becomes taken just before the INSERT, so a preliminary SELECT cannot decide.
    Interceptor otherUser =
        new ConcurrentInsertInterceptor(db, "INSERT INTO account VALUES (164, 'al', 'Bob')");
    Accounts accounts =
        new Accounts(PostgresSimulator.applyTo(Interceptor.around(db.dataSource(), otherUser)));

    assertThat(requestTakenLogin("Alice", () -> accounts.open("al", "Alice")))
        .withFailMessage("Bob got the login al first, but Alice was told that she has it.")
        .isFalse();
  }

  @Check(step = 2, name = "an account with a new login is still the same account")
  void renamePreservesId(Database db) throws SQLException {
    insertAdaAndAlan(db);

    boolean renamed = new Accounts(db.dataSource()).rename(ADA_ID, "ada's");

    RowAssertions.assertSameRows(
        "Ada changed her login. Every link and row that refers to account 131 must still lead to"
            + " her.",
        readAccounts(db),
        List.of("131 ada's (Ada Lovelace)", ALAN_ROW));
    assertThat(renamed)
        .withFailMessage("Ada has her new login, but was told that it is taken.")
        .isTrue();
  }

  @Check(step = 2, name = "another account's login is rejected, and your own is not")
  void renameRejectsOnlyLoginsOfOtherAccounts(Database db) throws Exception {
    insertAdaAndAlan(db);
    Accounts accounts = new Accounts(PostgresSimulator.applyTo(db.dataSource()));

    assertThat(requestTakenLogin("Ada", () -> accounts.rename(ADA_ID, "alan")))
        .withFailMessage("Ada asked for Alan's login, and was told that she has it.")
        .isFalse();
    assertThat(accounts.rename(ALAN_ID, "alan"))
        .withFailMessage("Alan saved the login that he already has, and was told that it is taken.")
        .isTrue();
    RowAssertions.assertSameRows(
        "Neither request should have changed the table.",
        readAccounts(db),
        List.of(ADA_ROW, ALAN_ROW));
  }

  @Check(step = 2, name = "of two users who change to one login, one gets it and the other is told")
  void twoUsersRename(Race race) throws Exception {
    race.separateServers();
    race.setUp(AccountsTest::insertAliceAndBob);
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> alice = addActor(race, "Alice", () -> accounts.rename(153, "al"));
    Actor<Boolean> bob = addActor(race, "Bob", () -> accounts.rename(164, "al"));

    race.check(db -> assertLoginGrantedOnce(db, alice, bob));
  }

  @Check(step = 2, name = "a database failure during a rename is not reported as a taken login")
  void renameReportsFailure(Race race) throws Exception {
    FailureAssertions.injectFailures(race);
    race.setUp(AccountsTest::insertAliceAndBob);
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> alice = addActor(race, "Alice", () -> accounts.rename(153, "al"));

    race.check(db -> assertFailedOrGranted(db, alice));
  }

  @Check(step = 2, name = "a database failure does not make your own login count as taken")
  void renameToOwnLoginReportsFailure(Race race) throws Exception {
    FailureAssertions.injectFailures(race);
    race.setUp(db -> db.execute("INSERT INTO account VALUES (153, 'al', 'Alice')"));
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> alice = addActor(race, "Alice", () -> accounts.rename(153, "al"));

    race.check(db -> assertFailedOrGranted(db, alice));
  }

  @Check(
      step = 2,
      name = "a rename frees the old login, and can take one that only resembles another")
  void renameReleasesOldLogin(Database db) throws SQLException {
    long largeId = ADA_ID + (1L << 32);
    insertAdaAndAlan(db);
    db.execute("INSERT INTO account VALUES (?, 'yonath', 'Ada Yonath')", largeId);
    Accounts accounts = new Accounts(db.dataSource());

    for (String login : List.of("Ada", "Alan", "al_n", " alan")) {
      assertGranted(db, login, accounts.rename(ADA_ID, login), "Ada Lovelace");
    }
    assertGranted(db, "ada", accounts.rename(largeId, "ada"), "Ada Yonath");
    assertGranted(db, "Ada", accounts.rename(ALAN_ID, "Ada"), "Alan Turing");
  }

  @Check(
      step = 2,
      name = "another constraint violation during a rename is not reported as a taken login")
  void renamePropagatesOtherConstraintViolations(Database db) throws SQLException {
    insertAdaAndAlan(db);
    Accounts accounts = new Accounts(db.dataSource());

    assertThat(isReportedAsTaken(() -> accounts.rename(ADA_ID, null)))
        .withFailMessage("The login null violates NOT NULL, but Ada was told that it is taken.")
        .isFalse();
    assertRejectedWithException(
        "a login that is too long", () -> accounts.rename(ADA_ID, OVERLONG_TEXT));
  }

  @Check(step = 2, name = "a rename causes no error while another program inserts the same login")
  void renamesDuringAnImport(Race race) throws Exception {
    race.setUp(db -> db.execute("INSERT INTO account VALUES (153, 'alice', 'Alice')"));
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> alice = addActor(race, "Alice", () -> accounts.rename(153, "al"));
    addImportActor(race);

    race.check(db -> assertResultMatchesTable(db, alice));
  }

  @Check(step = 2, name = "a rename that is submitted twice at once succeeds twice")
  void sameRenameTwice(Race race) throws Exception {
    race.setUp(AccountsTest::insertAliceAndBob);
    Accounts accounts = new Accounts(race.dataSource());
    Actor<Boolean> first = race.actor("first click", () -> accounts.rename(153, "al"));
    Actor<Boolean> second = race.actor("second click", () -> accounts.rename(153, "al"));

    race.check(db -> assertGranted(db, "al", first.result() && second.result(), "Alice"));
  }

  @Check(step = 2, name = "no connection is left open")
  void closesConnections(Database db) throws SQLException {
    db.setNextId("account", 200);

    insertAdaAndAlan(db);
    for (String login : List.of("grace", "alan")) {
      LeakAssertions.assertClosesConnections(
          db,
          database -> {
            db.execute("DELETE FROM account WHERE login = 'grace'");
            new Accounts(database).open(login, "Grace Hopper");
          });
    }
    for (String login : List.of("countess", "alan", "ada")) {
      LeakAssertions.assertClosesConnections(
          db,
          database -> {
            db.execute("UPDATE account SET login = 'ada' WHERE id = 131");
            new Accounts(database).rename(ADA_ID, login);
          });
    }
  }

  private static Actor<Boolean> addActor(Race race, String user, Callable<Boolean> request) {
    return race.actor(user, request).mayThrow(SQLException.class);
  }

  private static void addImportActor(Race race) {
    String insert = "INSERT INTO account (login, full_name) VALUES ('al', 'Al-Khwarizmi')";
    race.actor(
            "an import",
            () -> OwnTransaction.run(race.dataSource(), c -> new QueryRunner().update(c, insert)))
        .mayThrow(SQLException.class);
  }

  private static void assertLoginGrantedOnce(Database db, Actor<Boolean> alice, Actor<Boolean> bob)
      throws SQLException {
    assertResultMatchesTable(db, alice);
    assertResultMatchesTable(db, bob);
    assertThat(findOwners(db, "al"))
        .withFailMessage("The login was free, but neither user got it.")
        .isNotEmpty();
  }

  private static void assertFailedOrGranted(Database db, Actor<Boolean> user) throws SQLException {
    FailureAssertions.assertOnlySqlException(user);
    if (user.succeeded() || user.injectedFailures().isEmpty()) {
      assertResultMatchesTable(db, user);
      assertThat(user.result())
          .withFailMessage(
              "%sNo other account has the login, but %s was told that it is taken.",
              FailureAssertions.describeInjectedFailure(user), user.name())
          .isTrue();
    }
  }

  private static void assertResultMatchesTable(Database db, Actor<Boolean> user)
      throws SQLException {
    assertThat(user.succeeded())
        .withFailMessage(
            "%s got an error page instead of being told whether the login is free.%s",
            user.name(), user.failure().map(AccountsTest::explainFailure).orElse(""))
        .isTrue();
    assertThat(findOwners(db, "al").contains(user.name()))
        .withFailMessage(
            user.result()
                ? "%s was granted the login, but does not have it."
                : "%s was told that another account has the login, but it is their own.",
            user.name())
        .isEqualTo(user.result());
  }

  private static void insertAdaAndAlan(Database db) throws SQLException {
    db.execute(
        "INSERT INTO account VALUES (131, 'ada', 'Ada Lovelace'), (142, 'alan', 'Alan Turing')");
  }

  static void insertAliceAndBob(Database db) throws SQLException {
    db.execute("INSERT INTO account VALUES (153, 'alice', 'Alice'), (164, 'bob', 'Bob')");
  }

  private static List<String> findOwners(Database db, String login) throws SQLException {
    return db.column(String.class, "SELECT full_name FROM account WHERE login = ?", login);
  }

  static List<String> readAccounts(Database db) throws SQLException {
    return db.rows("SELECT * FROM account ORDER BY id").stream()
        .map(row -> "%s %s (%s)".formatted(row.get("id"), row.get("login"), row.get("full_name")))
        .toList();
  }

  static boolean requestTakenLogin(String user, Callable<Boolean> request) throws Exception {
    try {
      return request.call();
    } catch (SQLException e) {
      throw new AssertionError(
          user + " asked for a login that is taken, and got an error page." + explainFailure(e), e);
    }
  }

  private static String explainFailure(Throwable failure) {
    if (!(failure instanceof SQLException error)) {
      return "";
    }
    return SqlErrors.isDuplicateKey(error)
        ? "\nThe UNIQUE constraint rejected the write, and your code propagated that error. Neither a SELECT nor a Java lock keeps another server from taking the login first."
            + "\nIf you do catch the error, note that DbUtils rethrows it as a plain SQLException, and not as a subclass. "
            + PostgresSimulator.DUPLICATE_KEY_HINT
        : "\n" + SqlFormatter.getShortMessage(error);
  }

  private static void assertRejectedWithException(String input, Race.Action request) {
    Throwable thrown = catchThrowable(request::run);

    assertThat(thrown)
        .withFailMessage(
            "The database rejects %s, but your code threw %s. The login is free, so the caller must get the SQLException. Only its SQLState identifies a duplicate key; its message can contain the user's text.",
            input, thrown == null ? "nothing" : thrown)
        .isInstanceOf(SQLException.class);
  }

  static void assertGranted(Database db, String login, boolean result, String owner)
      throws SQLException {
    assertThat(result)
        .withFailMessage(
            "No other account had the login \"%s\", but %s was told that it is taken.",
            login, owner)
        .isTrue();
    assertThat(findOwners(db, login))
        .withFailMessage(
            "%s was granted the login \"%s\", but it is stored for %s.",
            owner, login, findOwners(db, login))
        .containsExactly(owner);
  }

  private static boolean isReportedAsTaken(Callable<Boolean> request) {
    try {
      return !request.call();
    } catch (Exception e) {
      return false;
    }
  }
}
