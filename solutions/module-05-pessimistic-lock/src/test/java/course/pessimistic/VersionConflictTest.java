package course.pessimistic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lockstep.checks.web.WebForm;
import lockstep.checks.web.WebPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that no edit of a parcel replaces another that its author has not seen. */
class VersionConflictTest extends AbstractApplicationTest {
  @ParameterizedTest
  @ValueSource(strings = {"King", "O'Neill"})
  void secondEditorOfOneLotChoosesItsOwner(String chosenOwner) {
    WebPage alicesPage = editLot(startEditing(alice), 1, "King");
    WebPage bobsPage = editLot(editLot(startEditing(bob), 1, "O'Neill"), 2, "Turing");
    alicesPage.clickControl("Stop editing");

    WebPage conflict =
        bobsPage.clickControl("Stop editing").expectStatus(409, "Bob overwrote Alice's edit");

    assertThat(conflict.getRows()).contains(List.of("1", "O'Neill", "King"));
    assertThat(getOwners("Subdivision")).contains("Lot 1: King, Lot 2: Hopper");
    assertThat(
            conflict.findForm().fillField("chosen1", chosenOwner).pressButton("Save").getNotice())
        .contains("Saved");
    assertThat(getOwners("Subdivision")).contains("Lot 1: " + chosenOwner + ", Lot 2: Turing");
  }

  @Test
  void differentLotsEqualOwnersAndRevertedEditsMergeWithoutConflict() {
    WebPage alicesPage = editLot(editLot(startEditing(alice), 1, "King"), 3, "Byron");
    WebPage bobsPage = editLot(editLot(startEditing(bob), 1, "King"), 2, "Turing");
    bobsPage = editLot(editLot(bobsPage, 3, "Babbage"), 3, "O'Brien");
    alicesPage.clickControl("Stop editing");

    assertThat(bobsPage.clickControl("Stop editing").getNotice()).contains("Saved");
    assertThat(getOwners("Subdivision")).contains("Lot 1: King, Lot 2: Turing, Lot 3: Byron");
  }

  @ParameterizedTest
  @ValueSource(strings = {"King", "Byron"})
  void reconcileShowsChangeInDefaultEvenAfterCompress(String chosenOwner) {
    editLot(startEditing(alice), 1, "King").clickControl("Stop editing");
    editDefault("Byron");
    bob.openPage("/states").clickControl("Compress");

    WebPage conflict =
        startEditing(alice)
            .clickControl("Reconcile")
            .expectStatus(409, "The reconcile overrode Default");

    assertThat(conflict.getNotice()).contains("Conflict", "Default");
    assertThat(conflict.getRows()).contains(List.of("1", "King", "Byron"));
    conflict.findForm().fillField("chosen1", chosenOwner).pressButton("Save").clickControl("Post");
    assertThat(getOwners("Default")).contains("Lot 1: " + chosenOwner);
  }

  @Test
  void resolutionDoesNotCoverLaterChange() {
    editDefault("Byron");
    WebForm conflict = editLot(startEditing(alice), 1, "King").clickControl("Reconcile").findForm();
    editDefault("Babbage");

    assertThat(
            conflict
                .pressButton("Save")
                .expectStatus(409, "Alice overrode an unseen change")
                .getRows())
        .contains(List.of("1", "King", "Babbage"));
  }

  @Test
  void editOnOutdatedPageIsRejectedOnlyForChangedLot() {
    WebPage bobsPage = startEditing(bob);
    editLot(startEditing(alice), 1, "King").clickControl("Stop editing");

    WebPage rejected =
        editLot(bobsPage, 1, "Byron").expectStatus(409, "Bob replaced an owner that he never saw");

    assertThat(rejected.getNotice()).contains("King");
    assertThat(rejected.findForm().getValue("owner")).isEqualTo("Byron");
    editLot(bobsPage, 2, "Turing").expectStatus(200, "Bob cannot edit a lot that did not change");
    rejected.findForm().pressButton("Stop editing");
    assertThat(getOwners("Subdivision")).contains("Lot 1: Byron, Lot 2: Turing");
  }

  @Test
  void stopReconcileAndPostStoreTypedOwner() {
    fillLot(startEditing(alice), 1, "King").pressButton("Stop editing");
    WebPage reconciled = fillLot(startEditing(alice), 2, "Turing").pressButton("Reconcile");
    fillLot(reconciled, 3, "Byron").pressButton("Post");

    assertThat(getOwners("Default")).contains("Lot 1: King, Lot 2: Turing, Lot 3: Byron");
  }

  @Test
  void repeatedStopReportsNoConflict() {
    WebForm form = fillLot(startEditing(alice), 1, "King");
    form.pressButton("Stop editing");

    assertThat(form.pressButton("Stop editing").getNotice()).startsWith("Note");
    assertThat(form.fillField("owner", "Byron").pressButton("Stop editing").getNotice())
        .contains("Not saved", "Byron");
    assertThat(getOwners("Subdivision")).contains("Lot 1: King");
  }

  private void editDefault(String owner) {
    editLot(bob.openPage("/versions").findRow("Default").clickControl("Start editing"), 1, owner)
        .clickControl("Stop editing");
  }

  private String getOwners(String version) {
    return createClient("carol").openPage("/versions").findRow(version).getText();
  }

  private static WebPage editLot(WebPage page, int lot, String owner) {
    return fillLot(page, lot, owner).pressButton("Edit");
  }

  private static WebForm fillLot(WebPage page, int lot, String owner) {
    return page.findForm().fillField("lot", lot).fillField("owner", owner);
  }
}
