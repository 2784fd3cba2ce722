package course.optimistic;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.web.WebForm;
import lockstep.checks.web.WebTestServer;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;
import lockstep.race.jdbc.CallKind;
import lockstep.support.ManualClock;
import org.apache.commons.dbutils.QueryRunner;

@Exercise
class AddressRDGTest {
  private static final long ID = 223;
  private static final long OTHER_ID = 224;
  private static final Instant START_TIME = Instant.parse("2026-03-02T09:00:00Z");
  private static final long TOKEN = START_TIME.getEpochSecond();

  @Check(step = 1, name = "of two forms saved within one second, the later is rejected")
  void rejectsSecondSaveWithinSameSecond(Database db) throws Exception {
    insertAddresses(db, TOKEN);
    WebTestServer site =
        WebTestServer.serveOverHttp(new Directory(), db.dataSource(), new ManualClock(START_TIME));
    String button = "Save address " + ID;
    WebForm aliceForm = site.createClient("alice").openPage("/addresses").findForm(button);
    WebForm bobForm = site.createClient("bob").openPage("/addresses").findForm(button);

    aliceForm
        .fillField("street", "1 King's Parade")
        .pressButton(button)
        .expectStatus(200, "Alice's save was rejected.");
    int status = bobForm.fillField("city", "Leeds").pressButton(button).getStatus();

    assertStoredAddress(
        db,
        ID,
        "1 King's Parade, London",
        "Bob saved in the same second as Alice, and her street is gone.");
    assertThat(status).withFailMessage("Bob's save got status %d, not 409.", status).isEqualTo(409);
    assertStoredAddress(db, OTHER_ID, "9 Mill Lane, York", "Saving one address changed another.");
  }

  @Check(
      step = 1,
      name = "a token never repeats, even within one second or when a clock is set back")
  void tokenNeverRepeats(Database db) throws Exception {
    insertAddresses(db, TOKEN);
    AddressRDG copy = createGateway(TOKEN);
    Set<Long> seenTokens = new HashSet<>(Set.of(TOKEN));

    for (int second : new int[] {1, 2, 2, 2, 1, 0, 0, 3, 2, 1}) {
      TestUser alice =
          TestUser.createAlice(db.dataSource()).withTime(START_TIME.plusSeconds(second));
      copy.moveTo(second + " High Street", "Oxford");
      alice.assertNoConflict(copy::update, "Alice's save conflicts with her own earlier one.");

      assertStoredAddress(
          db, ID, second + " High Street, Oxford", "Alice's save was accepted but not stored.");
      long token = readToken(db);
      assertThat(seenTokens.add(token))
          .withFailMessage(
              "The row has the token %d for the second time. A form that was opened the first time"
                  + " could now overwrite it.",
              token)
          .isTrue();
    }
  }

  @Check(step = 1, name = "a token is not the system time, at any resolution")
  void tokenIsNotSystemTime(Database db) throws Exception {
    long futureToken = 4_000_000_000_000_000_000L;
    insertAddresses(db, futureToken);

    List<Long> before = readClocks();
    TestUser.createAlice(db.dataSource()).runInTransaction(createGateway(futureToken)::update);
    List<Long> after = readClocks();

    long token = readToken(db);
    for (int i = 0; i < before.size(); i++) {
      assertThat(before.get(i) <= token && token <= after.get(i))
          .withFailMessage(
              "The new token is this computer's time. Another server, or this one after its clock"
                  + " is corrected, can generate the same token.")
          .isFalse();
    }
  }

  @Check(step = 1, name = "a copy keeps its token when its save is rejected or fails")
  void keepsTokenAfterConflictOrFailure(Database db) throws Exception {
    insertAddresses(db, TOKEN);
    TestUser alice = TestUser.createAlice(db.dataSource());
    AddressRDG aliceCopy = createGateway(TOKEN);

    alice.assertPropagatesSqlException(aliceCopy::update);
    TestUser.createBob(db.dataSource()).runInTransaction(createGateway(TOKEN)::update);
    alice.assertConflict(aliceCopy::update, "Alice overwrote Bob's save, which she never saw.");

    assertThat(aliceCopy.getToken())
        .withFailMessage(
            "Alice has saved nothing, yet her copy has a new token. Her next attempt could"
                + " overwrite Bob's save.")
        .isEqualTo(TOKEN);
  }

  @Check(step = 1, name = "a save stays inside the caller's transaction")
  void updateJoinsCallerTransaction(Database db) throws Exception {
    insertAddresses(db, TOKEN);

    try (Transaction neverCommitted = TestUser.createAlice(db.dataSource()).beginTransaction()) {
      new AddressRDG(ID, TOKEN, "12 Park Row", "Bath").update();
    }

    assertStoredAddress(
        db, ID, "12 Park Row, London", "The request was rolled back, but its save remains.");
  }

  @Check(step = 1, name = "a save needs exactly the row's token, and a row")
  void updateRequiresEqualToken(Database db) throws Exception {
    insertAddresses(db, TOKEN);
    TestUser alice = TestUser.createAlice(db.dataSource());
    for (long token : List.of(TOKEN - 1, TOKEN + 1, 0L, TOKEN + (1L << 32))) {
      alice.assertConflict(
          new AddressRDG(ID, token, "1 High Street", "Bath")::update,
          "The row has the token %d, and a copy with %d overwrote it.".formatted(TOKEN, token));
    }
    assertStoredAddress(db, ID, "12 Park Row, London", "A rejected save changed the row.");
    alice.assertConflict(
        new AddressRDG(225, TOKEN, "1 High Street", "Bath")::update,
        "Address 225 had been deleted, and Alice was told that her save worked.");
  }

  @Check(step = 1, name = "300 saves of the same text give the row and the copy 300 tokens")
  void tokenNeverRepeatsForEqualValues(Database db) throws Exception {
    long firstToken = 1L << 40;
    insertAddresses(db, firstToken);
    AddressRDG copy = new AddressRDG(ID, firstToken, "1 King's Road; --", "King's Lynn");
    Set<Long> seenTokens = new HashSet<>(Set.of(firstToken));
    TestUser.createAlice(db.dataSource())
        .assertNoConflict(
            () -> {
              for (int saveCount = 1; saveCount <= 300; saveCount++) {
                copy.update();
                assertThat(seenTokens.add(copy.getToken()))
                    .withFailMessage(
                        "After save %d the copy has the token %d again, so an older form is valid again.",
                        saveCount, copy.getToken())
                    .isTrue();
              }
            },
            "Alice's save conflicts with her own earlier one.");
    assertStoredAddress(
        db, ID, "1 King's Road; --, King's Lynn", "The text is not stored as it was typed.");
    assertThat(copy.getToken())
        .withFailMessage(
            "The copy has the token %d, but the row has %d.", copy.getToken(), readToken(db))
        .isEqualTo(readToken(db));
  }

  @Check(step = 1, name = "no outcome of a save ends the caller's transaction")
  void updateKeepsTransactionOpen(Database db) throws Exception {
    insertAddresses(db, TOKEN);
    TestUser alice = TestUser.createAlice(db.dataSource());
    alice.assertKeepsTransactionOpen(db, "a save", () -> createGateway(TOKEN).update());
    alice.assertKeepsTransactionOpen(db, "a stale save", createGateway(TOKEN - 1)::update);
  }

  @Check(step = 1, name = "whichever statement fails, the caller gets the SQLException")
  void propagatesEachFailure(Race race) throws Exception {
    race.setUp(db -> insertAddresses(db, TOKEN));
    race.failEachCall(CallKind.EXECUTE);
    Actor<Void> alice =
        addUpdateActor(race, "Alice", TestUser.createAlice(race.dataSource()), "Bath");
    race.check(
        db ->
            assertThat(alice.threw(SQLException.class))
                .withFailMessage(
                    "Alice must get an SQLException exactly if the database fails, but she got %s.",
                    alice.failure().map(String::valueOf).orElse("no exception"))
                .isEqualTo(!alice.injectedFailures().isEmpty()));
  }

  @Check(step = 2, name = "of two saves at the same moment, exactly one is accepted")
  void twoSaves(Race race) throws Exception {
    race.separateServers();
    race.setUp(db -> insertAddresses(db, TOKEN));
    Actor<Void> alice =
        addUpdateActor(race, "Alice", TestUser.createAlice(race.dataSource()), "Bath");
    Actor<Void> bob = addUpdateActor(race, "Bob", TestUser.createBob(race.dataSource()), "Leeds");

    race.check(
        db -> {
          assertThat(alice.succeeded())
              .withFailMessage(
                  alice.succeeded()
                      ? "Both saves were accepted, each inside a transaction, and one city is gone."
                      : "Both saves were rejected, although one of them came first.")
              .isNotEqualTo(bob.succeeded());
          String city = alice.succeeded() ? "Bath" : "Leeds";
          assertStoredAddress(
              db, ID, "12 Park Row, " + city, "The accepted save is not the stored one.");
        });
  }

  @Check(step = 2, name = "a save during a concurrent delete is either stored or rejected")
  void saveAgainstDelete(Race race) throws Exception {
    race.setUp(db -> insertAddresses(db, TOKEN));
    Actor<Void> alice =
        addUpdateActor(race, "Alice", TestUser.createAlice(race.dataSource()), "Bath");
    String delete = "DELETE FROM address WHERE id = ? AND city = 'London'";
    race.actor("Bob", () -> new QueryRunner(race.dataSource()).update(delete, ID));

    race.check(
        db -> {
          if (alice.succeeded()) {
            assertStoredAddress(
                db,
                ID,
                "12 Park Row, Bath",
                "Alice was told that her save worked, but it is not stored.");
          }
        });
  }

  @Check(step = 2, name = "two servers never give a row the same token")
  void tokensDifferAcrossServers(Race race) throws Exception {
    race.separateServers();
    race.setUp(db -> insertAddresses(db, TOKEN));
    List<Actor<Long>> actors = new ArrayList<>();
    for (String name : List.of("Alice", "Bob")) {
      actors.add(
          race.actor(
                  name,
                  () ->
                      TestUser.createAlice(race.dataSource())
                          .callInTransaction(
                              () -> {
                                AddressRDG copy = AddressRDG.findAll().getFirst();
                                copy.update();
                                return copy.getToken();
                              }))
              .mayThrow(LostUpdateException.class));
    }
    race.check(
        db -> {
          List<Long> tokens = actors.stream().filter(Actor::succeeded).map(Actor::result).toList();
          assertThat(tokens)
              .withFailMessage(
                  "The saves on two servers gave the row the tokens %s, and it began with %d. Each must be new.",
                  tokens, TOKEN)
              .isNotEmpty()
              .doesNotHaveDuplicates()
              .doesNotContain(TOKEN);
        });
  }

  private static Actor<Void> addUpdateActor(Race race, String name, TestUser user, String city) {
    AddressRDG copy = new AddressRDG(ID, TOKEN, "12 Park Row", city);
    return race.actor(name, () -> user.runInTransaction(copy::update))
        .mayThrow(LostUpdateException.class);
  }

  private static AddressRDG createGateway(long token) {
    return new AddressRDG(ID, token, "12 Park Row", "London");
  }

  private static void insertAddresses(Database db, long token) throws SQLException {
    String insert = "INSERT INTO address (id, token, street, city) VALUES (?, ?, ?, ?)";
    db.execute(insert, ID, token, "12 Park Row", "London");
    db.execute(insert, OTHER_ID, token, "9 Mill Lane", "York");
  }

  private static long readToken(Database db) throws SQLException {
    return db.value(Long.class, "SELECT token FROM address WHERE id = ?", ID);
  }

  private static void assertStoredAddress(
      Database db, long id, String expectedAddress, String failureMessage) throws SQLException {
    String stored =
        db.value(String.class, "SELECT CONCAT(street, ', ', city) FROM address WHERE id = ?", id);
    assertThat(stored)
        .withFailMessage(
            "%s\nExpected: %s\nStored:   %s",
            failureMessage, expectedAddress, Objects.toString(stored, "no row"))
        .isEqualTo(expectedAddress);
  }

  private static List<Long> readClocks() {
    Instant now = Instant.now();
    return List.of(
        now.getEpochSecond(),
        now.toEpochMilli(),
        ChronoUnit.MICROS.between(Instant.EPOCH, now),
        ChronoUnit.NANOS.between(Instant.EPOCH, now),
        System.nanoTime());
  }
}
