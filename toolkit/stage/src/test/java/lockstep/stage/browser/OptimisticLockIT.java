package lockstep.stage.browser;

import org.junit.jupiter.api.Test;

/** Runs the live-coding steps in the lecture notes of module 03. */
class OptimisticLockIT extends AbstractLectureBrowserTest {
  private static final String RACE_NAME = "of two saves from the same version, one is rejected";

  @Test
  void losesUpdateUntilVersionCheckIsInUpdateStatement() throws Throwable {
    startWithLiveExercise("3.1");
    editAdaConcurrently();
    alice.assertText("Saved");
    bob.assertText("Saved");
    assertText("#tables .changed", "King Lovelace");
    assertExerciseResult(false);
    verifyLayout("03-lost-update");
    assertBothUpdatesVisible("#sql");

    saveAndWaitForReload(
        openEditor("3.1")
            .insertAtMethodStart("void update(", notes.findCodeBlock("getVersion() != version")));
    resetData();
    editAdaConcurrently();
    bob.assertText("Conflict", "Not saved yet");
    assertCheckResult(false, RACE_NAME);
    verifyLayout("03-checks");
    page.locator("#checks summary").first().click();
    assertText(".maximized details[open]", "King");
    verifyLayout("03-failed-check");
    page.keyboard().press("Escape");
    selectRace(RACE_NAME);
    pressStepperKeys("121122");
    assertText("#scheduler .banner", "This schedule fails", "King");
    verifyLayout("03-race");
    assertBothUpdatesVisible("#scheduler");
    pressButton("Start over");
    showFailingSchedule();
    assertText("#scheduler .banner", "This schedule fails");

    saveAndWaitForReload(
        openEditor("3.1")
            .replaceBody(
                "void update(",
                "Stamp stamp = Transaction.stamp();\n" + notes.findCodeBlock("rowCount == 0")));
    assertStepPassed(1);
    selectRace(RACE_NAME);
    pressStepperKeys("12");
    assertText("#actor-1", "waits for Alice");
    verifyLayout("03-wait");
    pressStepperKeys("1");
    assertText("#scheduler .steps", "0 rows");
  }

  @Test
  void solutionReportsConflictAndOffersMerge() throws Throwable {
    startWithLiveExercise("3.1");
    editAdaConcurrently();
    assertText("#tables .changed", "King Lovelace");

    saveSolution("3.1");
    assertExerciseResult(true);
    resetData();
    editAdaConcurrently();
    assertText("#sql", "0 rows", "409");
    bob.assertText("Original", "Stored now", "Yours", "Merged").assertHiddenField("version=2");
    verifyLayout("03-conflict");
    bob.clickControl("Save merge").assertText("Ada King 555-0199 3");

    alice.clickControl("Edit", "Hopper");
    bob.clickControl("Edit", "Hopper");
    alice.fillField("Last name", "Murray").clickControl("Save");
    bob.fillField("Last name", "Brewster").clickControl("Save").assertText("Pick one");
    verifyLayout("03-pick-one");
    alice.clickControl("Edit", "Murray").fillField("Phone", "555-0177").clickControl("Save");
    bob.checkRadioButton("Brewster").clickControl("Save merge").assertText("Not saved yet");
    bob.clickControl("Save merge").assertText("Grace Brewster 555-0177");
  }

  @Test
  void timestampVersionMissesConflictWhenClockDoesNotAdvance() throws Exception {
    startWithLiveExercise("3.2");
    editFirstAddressConcurrently();
    assertText("#tables .changed [data-column=street] del", "1 King's Parade");
    verifyLayout("03-clock");

    resetData();
    pressButton("+1 s");
    editFirstAddressConcurrently();
    bob.assertText("Conflict");
  }

  @Test
  void escapesHtmlOnMergeScreen() throws Exception {
    startWithSolutions("3");
    alice.clickControl("Edit", "Lovelace");
    bob.clickControl("Edit", "Lovelace");
    alice.fillField("Last name", MARKUP).clickControl("Save").assertText(MARKUP);
    bob.fillField("Last name", "\">" + MARKUP)
        .clickControl("Save")
        .assertText(MARKUP, "\">" + MARKUP);
    assertMarkupIsEscaped();
  }

  private void editAdaConcurrently() {
    alice.clickControl("Edit", "Lovelace").assertHiddenField("version=1");
    bob.clickControl("Edit", "Lovelace").assertHiddenField("version=1");
    alice.fillField("Last name", "King").clickControl("Save");
    bob.fillField("Phone", "555-0199").clickControl("Save");
  }

  private void editFirstAddressConcurrently() {
    alice.clickControl("Addresses");
    bob.clickControl("Addresses");
    alice.fillField("Street", "1 King's Parade").clickControl("Save address 1");
    bob.fillField("City", "Leeds").clickControl("Save address 1");
  }
}
