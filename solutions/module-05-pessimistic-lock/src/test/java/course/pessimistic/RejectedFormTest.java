package course.pessimistic;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import lockstep.checks.web.WebForm;
import lockstep.checks.web.WebPage;
import lockstep.checks.web.WebTestClient;
import org.junit.jupiter.api.Test;

/** Tests what a user is shown after a rejected or a repeated request. */
class RejectedFormTest extends AbstractApplicationTest {
  @Test
  void repeatedSaveReportsNoConflict() {
    WebForm form = openAda(alice).findForm().fillField("lastName", "King");
    form.pressButton("Save");

    assertThat(form.pressButton("Save").getNotice()).isEqualTo("Saved Ada King");
  }

  @Test
  void userLockedOutByOwnFormCanReplaceIt() {
    WebForm firstForm = openAda(alice).findForm().fillField("lastName", "King");

    WebForm secondForm =
        openAda(alice).clickControl("Close that form and open this one").findForm();

    firstForm.pressButton("Save").expectStatus(409, "Two forms hold one lock");
    assertThat(secondForm.pressButton("Save").getNotice()).isEqualTo("Saved Ada Lovelace");
  }

  @Test
  void invalidNameKeepsFormAndLock() {
    WebPage rejected =
        openAda(alice)
            .findForm()
            .fillField("firstName", "Augusta")
            .fillField("lastName", " ")
            .pressButton("Save")
            .expectStatus(400, "A blank name was accepted");

    assertThat(rejected.getNotice()).contains("\"Last name\" is empty");
    assertThat(rejected.findForm().fillField("lastName", "King").pressButton("Save").getNotice())
        .isEqualTo("Saved Augusta King");
  }

  @Test
  void denialAndListShowEndOfLease() {
    openAda(alice);
    assertThat(openAda(bob).getNotice()).contains("alice (process 1)", "ends at 09:10:00");
    assertThat(bob.openPage("/").findRow("Ada").getText())
        .contains("until 09:10:00")
        .doesNotContain("expired");

    clock.advance(ParcelOffice.LEASE);

    assertThat(bob.openPage("/").findRow("Ada").getText()).contains("expired at 09:10:00");
  }

  @Test
  void lostLockKeepsTypedNameWhileAnotherUserHoldsIt() {
    WebForm form = openAda(alice).findForm().fillField("lastName", "King & Co");
    clock.advance(ParcelOffice.LEASE);
    openAda(bob);

    WebPage lost = form.pressButton("Keep editing").expectStatus(409, "A lost lease was renewed");
    WebPage denied =
        lost.findForm().pressButton("Open again").expectStatus(423, "Alice took Bob's lock");

    assertThat(lost.getNotice()).contains("bob (process 2)", "ends at 09:20:00");
    clock.advance(ParcelOffice.LEASE);
    assertThat(denied.findForm().pressButton("Try again").findForm().getValue("lastName"))
        .isEqualTo("King & Co");
  }

  @Test
  void deniedAreaNamesConflictingLockAndKeepsForm() {
    alice
        .openPage("/areas/new")
        .findForm()
        .fillField("minX", 50)
        .fillField("maxX", 60)
        .pressButton("Lock area");
    lockArea(alice);

    WebPage denied =
        bob.openPage("/areas/new")
            .findForm()
            .fillField("minX", 22)
            .fillField("mode", "SHARED")
            .pressButton("Lock area")
            .expectStatus(423, "Bob was granted Alice's area");

    assertThat(denied.getNotice())
        .contains(
            "alice (process 1)", "exclusive", "Buildings from (2, 9) to (38, 21)", "no lease");
    assertThat(denied.findForm().getValue("minX")).isEqualTo("22");
    assertThat(denied.findForm().getValue("mode")).isEqualTo("SHARED");
  }

  @Test
  void featureCannotLeaveMap() {
    alice.openPage("/areas/new").clickControl("Lock whole layer");

    WebPage rejected =
        openMill(alice)
            .fillField("name", "Windmill")
            .fillField("x", 53)
            .pressButton("Save")
            .expectStatus(400, "The mill left the map");

    assertThat(rejected.getNotice()).contains("\"Left\" must be from 0 to 52");
    assertThat(
            rejected
                .findForm()
                .fillField("x", 52)
                .fillField("y", 25)
                .pressButton("Save")
                .getNotice())
        .contains("\"Top\" must be from 0 to 24");
    assertThat(
            rejected
                .findForm()
                .fillField("x", 52)
                .fillField("y", 24)
                .pressButton("Save")
                .getNotice())
        .isEqualTo("Saved Windmill");
  }

  @Test
  void featureFormFromBeforeTheLockDoesNotUndoAnotherEdit() throws SQLException {
    lockArea(alice);
    WebForm alicesForm = openMill(alice).fillField("name", "Windmill");
    alice.openPage("/areas").clickControl("Unlock all");
    WebForm rejectedForm =
        alicesForm.pressButton("Save").expectStatus(409, "Alice saved without a lock").findForm();
    lockArea(bob);
    WebForm bobsForm = openMill(bob).fillField("x", 24);
    bobsForm.pressButton("Save");
    bobsForm
        .pressButton("Save")
        .expectStatus(200, "A double click conflicts")
        .clickControl("Unlock all");
    lockArea(alice);

    WebPage conflict = rejectedForm.pressButton("Save").expectStatus(409, "Alice undid Bob's move");

    assertThat(conflict.getNotice()).contains("Mill at (24, 12)");
    assertThat(db.value(Integer.class, "SELECT min_x FROM features WHERE name = 'Mill'"))
        .isEqualTo(24);
    assertThat(conflict.findForm().pressButton("Save").getNotice()).isEqualTo("Saved Windmill");
  }

  @Test
  void outdatedTablePageDoesNotUndoFloors() throws SQLException {
    WebPage bobsPage = bob.openPage("/tables").findRow("Buildings").clickControl("Open");
    alice
        .openPage("/tables")
        .findRow("Buildings")
        .clickControl("Open")
        .findRow("Mill")
        .clickControl("Add a floor")
        .findRow("Mill")
        .clickControl("Add a floor");

    assertThat(bobsPage.findRow("Mill").clickControl("Add a floor").getNotice())
        .contains("18 m")
        .doesNotContain("Saved");
    assertThat(db.value(Integer.class, "SELECT height FROM features WHERE name = 'Mill'"))
        .isEqualTo(18);
  }

  @Test
  void mapShowsEqualAreasAndLongNamesSeparately() {
    String name = "The old mill beside the river";
    lockArea(alice);
    openMill(alice).fillField("name", name).pressButton("Save").clickControl("Unlock all");
    for (String user : List.of("alice", "bob", "carol")) {
      createClient(user)
          .openPage("/areas/new")
          .findForm()
          .fillField("mode", "SHARED")
          .pressButton("Lock area");
    }

    WebPage map = bob.openPage("/map");

    assertThat(map.selectElements(".badge").eachAttr("transform"))
        .hasSize(3)
        .doesNotHaveDuplicates();
    assertThat(map.selectElements(".lock").eachText()).contains("carol: Buildings, shared");
    assertThat(map.selectElements(".feature").eachText()).contains("The …");
    assertThat(map.selectElements(".full-name").text()).contains(name);
  }

  private static WebForm openMill(WebTestClient user) {
    return user.openPage("/areas").findRow("Mill").clickControl("Edit").findForm();
  }
}
