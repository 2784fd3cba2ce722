package lockstep.stage.browser;

import org.junit.jupiter.api.Test;

/** Runs the live-coding steps in the lecture notes of module 04. */
class UnitOfWorkIT extends AbstractLectureBrowserTest {
  private static final String WRITE_SIGNATURE = "void write(";

  @Test
  void transactionScriptIsAtomic() throws Throwable {
    startWithLiveExercise("4.1");
    handOverToConcurrentlyModifiedPerson();
    alice.assertText("Person 1 has changed, so nothing was handed over");
    verifyLayout("04-half-a-hand-over");

    saveAndWaitForReload(
        openEditor("4.1").replaceBody("Outcome run(", notes.findCodeBlock("new Outcome.Done()")));
    resetData();
    handOverToConcurrentlyModifiedPerson();
    alice.assertText("Person 3 has changed");
    assertText("#sql li:last-child", "ROLLBACK");
  }

  @Test
  void commitLocksReadAndWriteSetsInFixedOrder() throws Throwable {
    startWithLiveExercise("4.5");
    editGraceConcurrently("Work", "Mark I Hall").assertText("None of your change is stored");
    assertText("#tables", "Mark I Hall");
    verifyLayout("04-half-stored");

    saveAndWaitForReload(
        openEditor("4.5").replaceBody(WRITE_SIGNATURE, notes.findCodeBlock("transactions.run(")));
    resetData();
    editGraceConcurrently("Work", "Mark I Hall").assertText("None of your change is stored");
    assertText("#sql", "INSERT", "ROLLBACK");
    assertNoText("#tables", "Mark I Hall");

    selectRace("two commits in opposite orders: one succeeds");
    pressStepperKeys("121");
    assertText("#actor-0", "waits for Bob");
    pressStepperKeys("2");
    assertText("#scheduler .steps", "deadlock");
    verifyLayout("04-deadlock");

    saveAndWaitForReload(
        openEditor("4.5")
            .insertBefore("import java.sql.SQLException;", "import java.util.*;\n")
            .insertAtMethodStart("connection ->", notes.findCodeBlock("rows.sort(")));
    pressStepperKeys("012");
    assertText("#actor-1", "waits for Alice");
    pressStepperKeys("11112");
    assertText("#scheduler .banner", "The check passes");

    selectRace("two who rely on each other cannot both go off call");
    showFailingSchedule();
    assertText("#scheduler .banner", "This schedule fails");
    verifyLayout("04-write-skew");
    SourceEditor editorBeforeVersionCheck = openEditor("4.5");
    saveAndWaitForReload(
        openEditor("4.5").insertAtLambdaEnd(WRITE_SIGNATURE, notes.findCodeBlock("checkVersion")));
    showFailingSchedule();
    assertText("#scheduler .banner", "This schedule fails");
    saveAndWaitForReload(
        editorBeforeVersionCheck.insertBefore(
            "rows.sort(", notes.findCodeBlock("rows.addAll(changes.read")));
    showFailingSchedule();
    assertText("#scheduler .banner", "No failing schedule");
    assertExerciseResult(false);
  }

  @Test
  void responseWrittenBeforeCommitReportsFalseSuccess() throws Exception {
    startWithLiveExercise("4.7");
    editGraceConcurrently("Name", "Grace Brewster").assertText("Your change is stored");
    assertNoText("#tables", "Brewster");

    alice
        .clickControl("Grace Murray")
        .fillField("Name", MARKUP)
        .clickControl("Save")
        .assertText(MARKUP);
    assertMarkupIsEscaped();
  }

  private void handOverToConcurrentlyModifiedPerson() {
    alice.clickControl("Hand over", "Ada Lovelace");
    bob.clickControl("Alan Turing").fillField("Name", "Alan M. Turing").clickControl("Save");
    alice.clickControl("Choose", "Alan Turing");
  }

  private FrameDriver editGraceConcurrently(String bobsField, String bobsText) {
    alice.clickControl("Grace Hopper");
    bob.clickControl("Grace Hopper");
    alice.fillField("Name", "Grace Murray").clickControl("Save");
    return bob.fillField(bobsField, bobsText).clickControl("Save");
  }
}
