package course.unitofwork;

import static course.unitofwork.RenameService.postRename;
import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createAlan;
import static course.unitofwork.SampleRows.createGrace;
import static course.unitofwork.SampleRows.withName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import course.unitofwork.RenameService.ScriptResult;
import java.sql.SQLException;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestClient;
import lockstep.checks.web.WebTestServer;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;

@Exercise
class UnitOfWorkFilterTest {
  private static final String ADA_RENAMED =
      DatabaseSnapshot.describeWrite(withName(createAda(), "Ada King"));

  private final RenameService service = new RenameService();

  @Check(step = 1, name = "a conflict in the commit gives status 409")
  void respondsWith409OnCommitConflict(Database db) throws SQLException {
    WebTestClient alice = createAliceBrowser(db);
    new ConcurrentWriter(db.dataSource()).incrementVersion(createAda());

    postRename(alice, createAda(), "Ada King", ScriptResult.OK)
        .expectStatus(
            409, "Someone else saved first and Alice's change is not stored. She must be told.");

    assertThat(service.getRunCount())
        .withFailMessage(
            "The script ran %d times. A stale form stays stale, so only its user can try again.",
            service.getRunCount())
        .isEqualTo(1);
  }

  @Check(step = 1, name = "a request that succeeds is stored, and keeps its response")
  void commitsSuccessfulRequest(Database db) throws SQLException {
    WebTestClient alice = createAliceBrowser(db);

    postRename(alice, createAda(), "Ada King", ScriptResult.OK)
        .expectStatus(200, "Nothing went wrong.");
    postRename(alice, createGrace(), "Grace Murray", ScriptResult.REDIRECT)
        .expectStatus(303, "Nothing went wrong.");

    DatabaseSnapshot.of(db)
        .assertChanges(
            "Both requests succeeded.",
            ADA_RENAMED,
            DatabaseSnapshot.describeWrite(withName(createGrace(), "Grace Murray")));
  }

  @Check(step = 1, name = "a conflict leaves nothing of the response that it replaces")
  void conflictResetsResponseHeaders(Database db) throws SQLException {
    WebTestClient alice = createAliceBrowser(db);
    new ConcurrentWriter(db.dataSource()).incrementVersion(createAda());

    WebPage page = postRename(alice, createAda(), "Ada King", ScriptResult.REDIRECT);

    page.expectStatus(
        409, "Alice's change is not stored, so she must not be redirected as if it were.");
    assertThat(page.getHeader("Location"))
        .withFailMessage("The 409 still has the Location header of the save that did not happen.")
        .isEmpty();
    assertThat(page.getNotice())
        .withFailMessage("The page does not tell Alice what happened. %s", page)
        .isNotEmpty();
  }

  @Check(step = 1, name = "a conflict that the script detects gives status 409 too")
  void respondsWith409OnScriptConflict(Database db) throws SQLException {
    WebTestClient alice = createAliceBrowser(db);
    new ConcurrentWriter(db.dataSource()).deleteRow(createAlan());

    postRename(alice, createAlan(), "A. Turing", ScriptResult.OK)
        .expectStatus(409, "Someone deleted Alan first. That is a conflict, not a server error.");
  }

  @Check(step = 1, name = "a request that throws or sets an error status stores nothing")
  void failedRequestStoresNothing(Database db) throws SQLException {
    WebTestClient alice = createAliceBrowser(db);

    assertNotCommitted(db, alice, ScriptResult.BAD_STATUS, 400, "The script set status 400.");
    assertNotCommitted(db, alice, ScriptResult.HTTP_ERROR, 422, "The script threw a Refusal.");
    assertNotCommitted(
        db, alice, ScriptResult.RUNTIME_EXCEPTION, 500, "The script threw a runtime exception.");
    assertNotCommitted(
        db, alice, ScriptResult.SQL_FAILURE, 500, "The script threw an SQLException.");
  }

  @Check(step = 1, name = "whichever statement, commit or rollback fails, 200 means stored")
  void tellsTheTruth(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    race.failEachPairOfCalls(
        CallKind.CONNECT, CallKind.EXECUTE, CallKind.COMMIT, CallKind.ROLLBACK);
    WebTestClient browser =
        WebTestServer.serveOnCallerThread(service, race.dataSource()).createClient("alice");
    Actor<Integer> alice =
        race.actor(
            "Alice",
            () -> postRename(browser, createAda(), "Ada King", ScriptResult.OK).getStatus());

    race.check(
        db -> {
          if (alice.result() == 200 || alice.injectedFailures().isEmpty()) {
            DatabaseSnapshot.of(db)
                .assertChanges("Alice got status " + alice.result() + ".", ADA_RENAMED);
          } else {
            DatabaseSnapshot.of(db).assertUnchanged("Alice got status " + alice.result() + ".");
            assertThat(alice.result())
                .withFailMessage(
                    "The database failed, which is a 500 and not a %d.", alice.result())
                .isEqualTo(500);
          }
        });
  }

  @Check(step = 2, name = "the thread's next request does not commit what the last one abandoned")
  void nextRequestDoesNotCommitAbandonedChanges(Database db) throws SQLException {
    WebTestServer site = createSite(db);

    postRename(
        site.createClient("bob"), createGrace(), "Never Saved", ScriptResult.RUNTIME_EXCEPTION);
    postRename(site.createClient("alice"), createAda(), "Ada King", ScriptResult.OK);

    DatabaseSnapshot.of(db)
        .assertChanges("Bob's request failed, and its thread then served Alice.", ADA_RENAMED);
  }

  @Check(step = 2, name = "the thread's next request reads the rows again")
  void nextRequestReloadsRows(Database db) throws SQLException {
    WebTestClient alice = createAliceBrowser(db);
    alice.openPage("/name?id=131");
    new ConcurrentWriter(db.dataSource()).renamePerson(createAda(), "Ada King");

    WebPage page = alice.openPage("/name?id=131");

    assertThat(page.getText())
        .withFailMessage("The row says Ada King, but a reload does not show it. %s", page)
        .isEqualTo("Ada King");
  }

  @Check(step = 2, name = "however a request ends, its thread has no unit afterwards")
  void unbindsUnitAfterEveryRequest(Database db) throws SQLException {
    WebTestClient alice = createAliceBrowser(db);

    // The first request is committed, so the REDIRECT request has a conflict.
    for (ScriptResult scriptResult : ScriptResult.values()) {
      postRename(alice, createAda(), "Ada King", scriptResult);
      assertThat(catchThrowable(UnitOfWorkFilter::current))
          .withFailMessage(
              "The request is over (it ended with %s), but its thread still holds that user's"
                  + " unit.",
              scriptResult)
          .isInstanceOf(IllegalStateException.class);
    }
  }

  @Check(step = 2, name = "two concurrent requests have separate units")
  void keepsThreadsApart(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    WebTestServer site = WebTestServer.serveOnCallerThread(service, race.dataSource());
    race.actor(
        "Alice",
        () ->
            postRename(site.createClient("alice"), createAda(), "Ada King", ScriptResult.OK)
                .getStatus());
    race.actor(
        "Bob",
        () ->
            postRename(
                    site.createClient("bob"),
                    createGrace(),
                    "Never Saved",
                    ScriptResult.RUNTIME_EXCEPTION)
                .getStatus());

    race.check(
        db ->
            DatabaseSnapshot.of(db)
                .assertChanges("Alice's script returned, and Bob's threw.", ADA_RENAMED));
  }

  private WebTestServer createSite(Database db) throws SQLException {
    SampleRows.insertRows(db);
    return WebTestServer.serveOnCallerThread(service, db.dataSource());
  }

  private WebTestClient createAliceBrowser(Database db) throws SQLException {
    return createSite(db).createClient("alice");
  }

  private static void assertNotCommitted(
      Database db, WebTestClient user, ScriptResult scriptResult, int status, String situation)
      throws SQLException {
    WebPage page = postRename(user, createAda(), "Never Saved", scriptResult);

    DatabaseSnapshot.of(db).assertUnchanged(situation);
    page.expectStatus(status, situation + " The response must report that error, and no other.");
  }
}
