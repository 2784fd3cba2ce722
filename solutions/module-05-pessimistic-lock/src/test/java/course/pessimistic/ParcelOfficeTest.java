package course.pessimistic;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import lockstep.checks.web.WebForm;
import lockstep.checks.web.WebPage;
import org.junit.jupiter.api.Test;

class ParcelOfficeTest extends AbstractApplicationTest {
  @Test
  void aFormIsLockedUntilItIsSaved() {
    WebForm form = openAda(alice).findForm();
    assertThat(openAda(bob).expectStatus(423, "Bob opened a locked form").getNotice())
        .contains("alice (process 1)");

    form.fillField("lastName", "<b>King</b>")
        .pressButton("Save")
        .expectStatus(200, "Alice's save was denied");

    assertThat(openAda(bob).findForm().getValue("lastName")).isEqualTo("<b>King</b>");
  }

  @Test
  void expiredFormCannotSaveAndShowsSubmittedValues() throws SQLException {
    WebForm expiredForm = openAda(alice).findForm().fillField("lastName", "King");
    clock.advance(ParcelOffice.LEASE);
    openAda(bob).findForm().fillField("lastName", "Byron").pressButton("Save");

    WebPage rejected =
        expiredForm.pressButton("Save").expectStatus(409, "The late save was accepted");
    assertThat(rejected.findForm().getValue("lastName")).isEqualTo("King");
    assertThat(db.value(String.class, "SELECT last_name FROM person WHERE id = 1"))
        .isEqualTo("Byron");

    WebPage reopened = rejected.findForm().pressButton("Open again");
    assertThat(reopened.getNotice()).contains("Ada Byron");
    assertThat(reopened.findForm().pressButton("Save").getNotice()).contains("Saved", "Ada King");
  }

  @Test
  void keepEditingRenewsTheLeaseAndKeepsTheText() {
    WebForm form = openAda(alice).findForm().fillField("lastName", "King");
    clock.advance(ParcelOffice.LEASE.minusMinutes(1));
    WebForm renewed = form.pressButton("Keep editing").findForm();
    clock.advance(ParcelOffice.LEASE.minusMinutes(1));

    assertThat(renewed.pressButton("Save").getNotice()).contains("Saved", "Ada King");
  }

  @Test
  void onlyItsOwnUserCanSaveOrReleaseAForm() {
    Map<String, String> alicesFields =
        Map.of(
            "id",
            "1",
            "process",
            openAda(alice).findForm().getValue("process"),
            "firstName",
            "A",
            "lastName",
            "B");

    bob.postForm("/people/save", alicesFields).expectStatus(409, "Bob saved under Alice's lock");
    bob.postForm("/people/cancel", alicesFields);
    openAda(bob).expectStatus(423, "Bob released Alice's lock");

    alice.openPage("/").findRow("Ada").clickControl("Release");
    openAda(bob).expectStatus(200, "Alice's release did nothing");
  }

  @Test
  void alteringTableRequiresOwnerAndExclusiveLock() throws SQLException {
    alice.openPage("/tables").findRow("Buildings").clickControl("Open");
    assertThat(
            bob.openPage("/tables")
                .findRow("Buildings")
                .clickControl("Open")
                .clickControl("Store in centimetres")
                .getNotice())
        .contains("Only alice");
    assertThat(alice.openPage("/tables").clickControl("Store in centimetres").getNotice())
        .contains("Locked", "bob");

    bob.openPage("/tables").clickControl("Close");
    alice
        .openPage("/tables")
        .clickControl("Store in centimetres")
        .findRow("Mill")
        .clickControl("Add a floor");

    assertThat(db.value(Integer.class, "SELECT height FROM features WHERE name = 'Mill'"))
        .isEqualTo(1500);
  }

  @Test
  void areaLockIsDrawnAndBlocksValidationUntilReleased() {
    WebPage areas = lockArea(alice);
    assertThat(bob.openPage("/map").selectElements(".lock").text())
        .isEqualTo("alice: Buildings, exclusive");
    assertThat(bob.openPage("/areas").clickControl("Validate topology").getNotice())
        .contains("Locked", "alice");

    areas
        .findRow("Mill")
        .clickControl("Edit")
        .findForm()
        .fillField("x", 16)
        .pressButton("Save")
        .clickControl("Unlock all");

    assertThat(bob.openPage("/areas").clickControl("Validate topology").getNotice())
        .contains("does not stand");
  }

  @Test
  void killedProcessLosesLockAtNextConflictAndIdIsNotReused() throws SQLException {
    lockArea(alice);
    bob.openPage("/processes").findRow("alice").clickControl("Kill");
    assertThat(bob.openPage("/map").selectElements(".lock").text())
        .isEqualTo("terminated: Buildings, exclusive");

    assertThat(lockArea(bob).getNotice()).contains("You hold");
    assertThat(lockArea(alice).getNotice()).contains("Locked", "bob (process 2)");
    assertThat(db.column(Long.class, "SELECT id FROM processes ORDER BY id"))
        .containsExactly(2L, 3L);
  }

  @Test
  void editSurvivesCompressAndIsPostedBySoleEditor() throws SQLException {
    startEditing(alice)
        .findForm()
        .fillField("lot", 1)
        .fillField("owner", "King")
        .pressButton("Edit");
    startEditing(bob);
    assertThat(bob.openPage("/states").clickControl("Compress").getNotice())
        .contains("States removed: 0.");
    assertThat(alice.openPage("/versions").clickControl("Reconcile").getNotice())
        .contains("Locked", "bob");

    bob.openPage("/versions").clickControl("Stop editing");
    alice.openPage("/versions").clickControl("Reconcile");
    assertThat(startEditing(bob).getNotice()).contains("Locked", "alice");

    assertThat(alice.openPage("/versions").clickControl("Post").findRow("Default").getText())
        .contains("Lot 1: King");
    assertThat(LockFixtures.findLocks(db)).isEmpty();
  }

  @Test
  void disconnectingReleasesEveryKind() throws SQLException {
    alice.openPage("/tables").findRow("Buildings").clickControl("Open");
    lockArea(alice);
    startEditing(alice);
    alice.openPage("/states").clickControl("Turn automatic locking on").clickControl("Read");
    assertThat(LockFixtures.findLocks(db)).hasSize(4);

    alice.openPage("/states").clickControl("Disconnect");

    assertThat(LockFixtures.findLocks(db)).isEmpty();
  }

  @Test
  void invalidInputIsRejectedAndLocksNothing() throws SQLException {
    for (String path : List.of("/people/open", "/tables/open", "/versions/start")) {
      alice.postForm(path, Map.of("id", 99)).expectStatus(404, path + " accepted an unknown id");
      alice
          .postForm(path, Map.of("id", "x"))
          .expectStatus(400, path + " accepted a non-numeric id");
    }
    alice
        .openPage("/areas/new")
        .findForm()
        .fillField("maxX", 1)
        .pressButton("Lock area")
        .expectStatus(400, "An area without a width was accepted");

    assertThat(LockFixtures.findLocks(db)).isEmpty();
    assertThat(db.rows("SELECT * FROM form_locks")).isEmpty();
  }
}
