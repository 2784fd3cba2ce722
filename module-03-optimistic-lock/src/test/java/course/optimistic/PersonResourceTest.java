package course.optimistic;

import static course.optimistic.Field.LAST_NAME;
import static course.optimistic.Field.PHONE;
import static course.optimistic.PersonRow.ADA;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebRequest;
import lockstep.checks.web.WebTestClient;
import lockstep.checks.web.WebTestServer;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class PersonResourceTest {
  private static final String PATH = "/api/person?id=" + ADA.id();

  @Check(step = 1, name = "the second of two PUTs with the same tag is rejected with 412")
  void secondPutWithSameTagReturns412(Database db) throws Exception {
    WebTestClient client = insertAdaAndCreateClient(db);
    String tag = readTag(client);

    sendPut(client, tag, LAST_NAME, "King").expectStatus(204, "The first PUT was rejected.");
    WebPage secondResponse = sendPut(client, tag, PHONE, "555-0199");

    ADA.withSavedValue(LAST_NAME, "King")
        .assertStored(db, "The second client never saw \"King\", and overwrote it.");
    secondResponse.expectStatus(412, "The second client is not told that its precondition failed.");
  }

  @Check(step = 1, name = "a PUT responds with the new tag, which is valid for the next PUT")
  void putReturnsNewTag(Database db) throws Exception {
    WebTestClient client = insertAdaAndCreateClient(db);

    String tag = extractTag(sendPut(client, readTag(client), LAST_NAME, "King"));

    WebPage getResponse = client.openPage(PATH);
    assertThat(tag)
        .withFailMessage(
            "The PUT responded with the tag %s, but the next GET responded with %s.",
            tag, extractTag(getResponse))
        .isEqualTo(extractTag(getResponse));
    assertThat(getResponse.getHeader("Content-Type").orElse("") + " " + getResponse.getBody())
        .withFailMessage(
            "The GET must respond with the details, encoded as a form.\n%s", getResponse)
        .startsWith(BrowserActions.FORM_CONTENT_TYPE)
        .endsWith("firstName=Ada&lastName=King&phone=555-0101");
    sendPut(client, tag, PHONE, "555-0199")
        .expectStatus(204, "The client conflicts with its own first PUT.");
  }

  @Check(step = 1, name = "the tag changes with every save, also with one that restores old values")
  void tagChangesWhenValuesAreRestored(Database db) throws Exception {
    WebTestClient client = insertAdaAndCreateClient(db);
    String tag = readTag(client);
    ADA.commitChange(db, PHONE, "555-0199").commitChange(db, PHONE, ADA.details().phone());

    sendPut(client, tag, LAST_NAME, "King")
        .expectStatus(412, "A tag from two saves ago still works.");
  }

  @Check(step = 1, name = "of two PUTs at the same moment, one gets 204 and the other 412")
  void twoPutsAtOnce(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    String[] tag = new String[1];
    race.setUp(
        db ->
            tag[0] =
                readTag(
                    WebTestServer.serveOnCallerThread(new Directory(), db.dataSource())
                        .createClient("carol")));
    WebTestServer site = WebTestServer.serveOnCallerThread(new Directory(), race.dataSource());
    Actor<Integer> alice =
        race.actor(
            "Alice",
            () -> sendPut(site.createClient("alice"), tag[0], LAST_NAME, "King").getStatus());
    Actor<Integer> bob =
        race.actor(
            "Bob", () -> sendPut(site.createClient("bob"), tag[0], PHONE, "555-0199").getStatus());

    race.check(
        db ->
            assertThat(List.of(alice.result(), bob.result()))
                .withFailMessage(
                    "Both sent the same tag, so one must get 204 and the other 412. Alice got status %d and Bob %d.",
                    alice.result(), bob.result())
                .containsExactlyInAnyOrder(204, 412));
  }

  @Check(
      step = 1,
      name = "an invalid field is a 400, a failed write a 500, and an unknown person a 404")
  void returns400And404And500ByCause(Database db) throws Exception {
    WebTestClient client = insertAdaAndCreateClient(db);
    String tag = readTag(client);
    WebTestClient failingClient =
        WebTestServer.serveOverHttp(new Directory(), TestUser.failFirstWrite(db.dataSource()))
            .createClient("bob");

    BrowserActions.assertRejectsField("lastName", sendPut(client, tag, LAST_NAME, ""));
    BrowserActions.assertRejectsField("phone", sendPut(client, tag, PHONE, "9".repeat(41)));
    BrowserActions.assertRejectsField("id", client.openPage("/api/person?id=x"));
    sendPut(failingClient, tag, LAST_NAME, "King")
        .expectStatus(500, "The database failed, which is not a conflict.");
    ADA.assertStored(db, "A rejected PUT changed the row.");
    ADA.commitDelete(db);
    sendPut(client, tag, LAST_NAME, "King").expectStatus(404, "Ada has been deleted.");
    client.openPage(PATH).expectStatus(404, "Ada has been deleted.");
  }

  @Check(
      step = 1,
      name = "a tag matches only its own version, even for a PUT that changes no value")
  void tagMatchesOnlyItsVersion(Database db) throws Exception {
    WebTestClient client = insertAdaAndCreateClient(db);
    String tag = readTag(client);
    for (long offset : List.of(-1L, 1L, 1000L, 3060L, 1L << 16, 1L << 32)) {
      PersonRow stored = ADA.withVersion(ADA.version() + offset);
      ADA.commitDelete(db);
      PersonRow.insertRows(db, stored);
      sendPut(client, tag, LAST_NAME, "Lovelace")
          .expectStatus(
              412,
              "The tag is from version %d, and the row is at %d."
                  .formatted(ADA.version(), stored.version()));
      sendPut(client, readTag(client), LAST_NAME, "O'Neil & Co")
          .expectStatus(204, "The current tag was rejected at version " + stored.version() + ".");
      stored.withSavedValue(LAST_NAME, "O'Neil & Co").assertStored(db, "The PUT was accepted.");
    }
  }

  @Check(step = 1, name = "the tag and the details of a GET come from the same state of the row")
  void getComesFromOneRead(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    WebTestClient client =
        WebTestServer.serveOnCallerThread(new Directory(), race.dataSource()).createClient("bob");
    Actor<Void> alice =
        race.actor(
                "Alice",
                () ->
                    TestUser.createAlice(race.dataSource())
                        .runInTransaction(ADA.toEditedGateway(LAST_NAME, "King")::update))
            .mayThrow(LostUpdateException.class);
    race.actor(
        "Bob",
        () -> {
          WebPage response = client.openPage(PATH);
          return client
              .createRequest("PUT", PATH)
              .body(BrowserActions.FORM_CONTENT_TYPE, response.getBody())
              .header("If-Match", extractTag(response))
              .send()
              .getStatus();
        });
    race.check(
        db ->
            assertThat(ADA.findStored(db).orElseThrow().details().lastName())
                .withFailMessage(
                    "Bob sent back what he had read, and Alice's \"King\" is gone. He got her tag with the old details.")
                .isEqualTo(alice.succeeded() ? "King" : "Lovelace"));
  }

  @Check(step = 1, name = "a PUT during a concurrent delete is stored, or rejected with 404 or 412")
  void putAgainstDelete(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    WebTestClient client =
        WebTestServer.serveOnCallerThread(new Directory(), race.dataSource()).createClient("alice");
    Actor<Integer> alice =
        race.actor(
            "Alice",
            () ->
                sendPut(
                        client,
                        client.openPage(PATH).getHeader("ETag").orElse("\"a\""),
                        LAST_NAME,
                        "King")
                    .getStatus());
    Actor<Void> bob =
        race.actor(
                "Bob",
                () ->
                    TestUser.createBob(race.dataSource()).runInTransaction(ADA.toGateway()::delete))
            .mayThrow(LostUpdateException.class);
    race.check(
        db ->
            assertThat(alice.result())
                .withFailMessage(
                    "Bob's delete was %s, and Alice's PUT got status %d.",
                    bob.succeeded() ? "accepted" : "rejected", alice.result())
                .isIn(bob.succeeded() ? List.of(404, 412) : List.of(204)));
  }

  @Check(step = 1, name = "whichever statement of a GET or a PUT fails, the status is 500")
  void eachFailureReturns500(Race race) throws Exception {
    race.setUp(db -> PersonRow.insertRows(db, ADA));
    BrowserActions.assertEachFailureReturns500(
        race,
        new Directory(),
        client -> {
          WebPage response = client.openPage(PATH);
          return response.getStatus() == 200
              ? sendPut(client, extractTag(response), LAST_NAME, "King")
              : response;
        });
  }

  @Check(step = 2, name = "a PUT that does not say what it read is rejected with 428")
  void unconditionalPutReturns428(Database db) throws Exception {
    WebTestClient client = insertAdaAndCreateClient(db);

    createPutRequest(client, LAST_NAME, "King")
        .send()
        .expectStatus(
            428,
            "A client that omits If-Match can overwrite any change, or is not told that the header"
                + " is required.");
    sendPut(client, "*", LAST_NAME, "King").expectStatus(428, "If-Match: * names no version.");
    assertThat(sendPut(client, "", LAST_NAME, "King").getStatus())
        .as("The status for an empty If-Match header")
        .isIn(400, 412, 428);

    ADA.assertStored(db, "A rejected PUT changed the row.");
  }

  @Check(step = 2, name = "one matching tag in a list is enough")
  void acceptsTagListWithOneMatch(Database db) throws Exception {
    WebTestClient client = insertAdaAndCreateClient(db);

    for (String headerFormat :
        List.of(
            "\"a\", %s",
            "%s,\"b\"", "W/\"a\" , %s , \"b\"", "\"1\",\t%s", "\"a*\", \"2\", \"3\", \"4\", %s")) {
      String header = headerFormat.formatted(readTag(client));
      sendPut(client, header, LAST_NAME, "King")
          .expectStatus(
              204, "If-Match: " + header + " lists the current tag, yet it was rejected.");
    }
  }

  @Check(step = 2, name = "a weak, unquoted or unknown tag never matches")
  void rejectsWeakUnquotedAndUnknownTags(Database db) throws Exception {
    WebTestClient client = insertAdaAndCreateClient(db);
    String tag = readTag(client);
    String unquotedTag = tag.replace("\"", "");

    for (String header :
        List.of(
            "W/" + tag,
            "\"a\", W/" + tag,
            unquotedTag,
            "\"0" + unquotedTag + "\"",
            "\"" + unquotedTag + "0\"",
            "\" " + unquotedTag + "\"",
            "\"" + unquotedTag,
            "\"*\"",
            "\"\"",
            "\"a\", \"b\"")) {
      sendPut(client, header, LAST_NAME, "King")
          .expectStatus(
              412, "The tag is " + tag + ", and If-Match: " + header + " does not list it.");
    }

    ADA.assertStored(db, "A rejected PUT changed the row.");
  }

  private static WebTestClient insertAdaAndCreateClient(Database db) throws SQLException {
    PersonRow.insertRows(db, ADA);
    return WebTestServer.serveOverHttp(new Directory(), db.dataSource()).createClient("alice");
  }

  private static String readTag(WebTestClient client) {
    return extractTag(client.openPage(PATH).expectStatus(200, "Ada cannot be read."));
  }

  private static String extractTag(WebPage response) {
    String tag = response.getHeader("ETag").orElse("missing");
    assertThat(tag)
        .withFailMessage(
            "A client needs an ETag in double quotes to say what it read, but the header is %s.\n"
                + "%s",
            tag, response)
        .matches("\"[^\"]+\"");
    return tag;
  }

  private static WebPage sendPut(WebTestClient client, String ifMatch, Field field, String value) {
    return createPutRequest(client, field, value).header("If-Match", ifMatch).send();
  }

  private static WebRequest createPutRequest(WebTestClient client, Field field, String value) {
    return client
        .createRequest("PUT", PATH)
        .body(
            BrowserActions.FORM_CONTENT_TYPE, PersonForm.encoded(ADA.details().with(field, value)));
  }
}
