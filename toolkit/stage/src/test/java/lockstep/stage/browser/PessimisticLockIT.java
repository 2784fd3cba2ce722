package lockstep.stage.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import org.junit.jupiter.api.Test;

/** Runs the live-coding steps in the lecture notes of module 05. */
class PessimisticLockIT extends AbstractLectureBrowserTest {
  private static final String ACQUIRE_SIGNATURE = "void acquire(";

  @Test
  void expiredLeaseLosesUpdateUntilSaveConfirmsLock() throws Throwable {
    startWithLiveExercise("5.1");
    alice.clickControl("Edit", "Lovelace");
    assertThat(page.locator("[data-table=form_locks] .added")).isVisible();
    bob.clickControl("Edit", "Lovelace").assertText("Locked", "alice");
    verifyLayout("05-locked");
    selectRace("two processes that open one form do not both get the lock");
    pressStepperKeys("122211");
    assertText("#scheduler .banner", "This schedule fails");
    saveAndWaitForReload(
        openEditor("5.1")
            .replaceBody(ACQUIRE_SIGNATURE, notes.findCodeBlock("INSERT INTO form_locks")));
    showFailingSchedule();
    assertText("#scheduler .banner", "No failing schedule");

    selectTab("Two users");
    advanceClockTenMinutes();
    bob.clickControl("People").clickControl("Edit", "Lovelace").assertText("Locked");
    saveAndWaitForReload(
        openEditor("5.1")
            .insertAtMethodStart(ACQUIRE_SIGNATURE, notes.findCodeBlock("lease_ends <= ?")));
    saveAsBobThenAsAlice().assertText("Augusta Lovelace");
    verifyLayout("05-lease");

    saveAndWaitForReload(
        openEditor("5.1").replaceBody("void confirm(", notes.findCodeBlock("LockLostException")));
    resetData();
    alice.clickControl("Edit", "Lovelace");
    advanceClockTenMinutes();
    saveAsBobThenAsAlice().assertText("Conflict");
  }

  @Test
  void guardRowSerializesSharedAndExclusiveLockRequests() throws Throwable {
    startWithLiveExercise("5.2");
    FrameDriver map = openPanel("Map");
    openAreaForm(alice).selectOption("Mode", "SHARED").clickControl("Lock area");
    map.assertText("alice: Buildings, shared");
    openAreaForm(bob)
        .fillField("Left", "22")
        .fillField("Right", "58")
        .clickControl("Lock area")
        .assertText("Locked");
    openAreaForm(bob)
        .fillField("Left", "38")
        .fillField("Right", "58")
        .clickControl("Lock area")
        .assertText("You hold");
    map.assertText("alice: Buildings, shared", "bob: Buildings, exclusive");
    verifyLayout("05-map");
    selectTab("Tables");
    assertText("#tables", "table_locks", "layer_locks", "object_locks", "state_locks");
    verifyLayout("05-tables");

    selectRace("a reader and a writer are not both granted");
    pressStepperKeys("121122");
    assertText("#scheduler .banner", "This schedule fails");
    verifyLayout("05-race");
    saveAndWaitForReload(
        openEditor("5.2").insertBefore("for (Lock other", notes.findCodeBlock("lock_guard")));
    pressStepperKeys("012");
    assertText("#actor-1", "waits for Alice");
  }

  @Test
  void reclaimsOnlyLocksOfTerminatedProcesses() throws Throwable {
    startWithLiveExercise("5.7");
    openAreaForm(alice).clickControl("Lock area");
    FrameDriver processes = openPanel("Processes").assertText("alice");
    verifyLayout("05-processes");
    processes.clickControl("Kill");
    openPanel("Map").assertText("terminated");
    openAreaForm(bob).clickControl("Lock area").assertText("process 1 (terminated)");
    verifyLayout("05-terminated");

    saveAndWaitForReload(
        openEditor("5.7").replaceBody(ACQUIRE_SIGNATURE, notes.findCodeBlock("inner.acquire")));
    openAreaForm(bob).clickControl("Lock area").assertText("You hold");
    selectRace("two processes that reclaim one stale lock do not both get it");
    showFailingSchedule();
    assertText("#scheduler .banner", "This schedule fails");
    verifyLayout("05-reclaim");
    saveAndWaitForReload(
        openEditor("5.7")
            .replaceText(
                "sql.update(delete + requested.kind().itemColumn() + \" = ?\", requested.itemId());",
                notes.findCodeBlock("delete + \"process_id")));
    assertText("#score", "✓ 5.7");
  }

  @Test
  void readerSeesConcurrentTableChangeWithoutTableLock() throws Exception {
    startWithLiveExercise("5.3");
    alice.clickControl("Tables").clickControl("Open", "Buildings");
    bob.clickControl("Tables").clickControl("Open", "Buildings");
    alice.clickControl("Store in centimetres");
    bob.clickControl("Tables").assertText("1200");
  }

  @Test
  void escapesHtmlOnMap() throws Exception {
    startWithSolutions("5");
    openAreaForm(alice)
        .clickControl("Lock area")
        .clickControl("Edit", "")
        .fillField("Name", MARKUP)
        .clickControl("Save");
    alice.assertText(MARKUP);
    assertMarkupIsEscaped();
    openPanel("Map").assertText(MARKUP);
  }

  @Test
  void showsConflictBetweenTwoEditorsOfOneLot() throws Exception {
    startWithSolutions("5");
    alice.clickControl("Versions").clickControl("Start editing", "Subdivision");
    bob.clickControl("Versions").clickControl("Start editing", "Subdivision");
    bob.fillField("New owner", "Byron").clickControl("Edit").assertText("Lot 1: Byron");
    alice.fillField("New owner", "King").clickControl("Stop editing").assertText("Lot 1: King");

    bob.clickControl("Stop editing").assertText("Conflict", "King", "Byron");
    verifyLayout("05-conflict");

    bob.selectOption("Owner of Lot 1", "King")
        .clickControl("Save")
        .assertText("Saved", "Lot 1: King");
  }

  @Test
  void showsExpiredLeaseAndKeepsTypedName() throws Exception {
    startWithSolutions("5");
    alice.clickControl("Edit", "Lovelace").fillField("Last name", "King");
    advanceClockTenMinutes();
    bob.clickControl("People").assertText("expired at 09:10:00");
    verifyLayout("05-expired");

    alice.clickControl("Save").assertText("Conflict");
    verifyLayout("05-lost-lock");

    alice.clickControl("Open again").clickControl("Save").assertText("Saved", "Ada King");
  }

  @Test
  void listsOverlappingLocksAndLongNames() throws Exception {
    String name = "The old mill beside the river";
    startWithSolutions("5");
    openAreaForm(alice)
        .clickControl("Lock area")
        .clickControl("Edit", "Mill")
        .fillField("Name", name)
        .clickControl("Save")
        .clickControl("Unlock all");
    openAreaForm(alice).selectOption("Mode", "SHARED").clickControl("Lock area");
    openAreaForm(bob).selectOption("Mode", "SHARED").clickControl("Lock area");
    openAreaForm(bob).selectOption("Layer", "Parcels").clickControl("Lock whole layer");
    openAreaForm(alice).clickControl("Lock area").assertText("Locked", "Buildings from (2, 9)");

    openPanel("Map").assertText(name, "alice: Buildings, shared", "bob: Buildings, shared");
    verifyLayout("05-overlapping");
  }

  private static FrameDriver openAreaForm(FrameDriver user) {
    return user.clickControl("Areas").clickControl("Lock an area");
  }

  private void advanceClockTenMinutes() {
    pressButton("+5 min");
    pressButton("+5 min");
    assertText("#clock", "09:10:00");
  }

  private FrameDriver saveAsBobThenAsAlice() {
    bob.clickControl("People")
        .clickControl("Edit", "Lovelace")
        .fillField("Last name", "Byron")
        .clickControl("Save");
    return alice.fillField("First name", "Augusta").clickControl("Save");
  }
}
