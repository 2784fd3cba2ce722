package lockstep.stage.browser;

import org.junit.jupiter.api.Test;

/** Runs the live-coding steps in the lecture notes of module 02. */
class RowDataGatewayIT extends AbstractLectureBrowserTest {
  private static final String INJECTION = "x') OR 1=1 --";

  @Test
  void bindParameterPreventsSqlInjection() throws Throwable {
    startWithLiveExercise("2.4");
    searchByLastName("hop").assertText("Grace Hopper").assertNoText("Lovelace");
    searchByLastName("O'B").assertText("Syntax error");
    expectServerErrorLogged();
    verifyLayout("02-syntax-error");
    searchByLastName(INJECTION).assertText("Hopper", "Lovelace", "O'Brien");
    verifyLayout("02-injection");

    saveAndWaitForReload(
        openEditor("2.4")
            .replaceBody("findByStartOfLastName(", notes.findCodeBlock("LIKE LOWER(?)")));
    searchByLastName("O'B").assertText("Edna O'Brien");
    searchByLastName(INJECTION).assertText("Nobody found.");
    assertExerciseResult(false);
    searchByLastName("%").assertText("Hopper", "Lovelace", "O'Brien");
  }

  @Test
  void repeatableReadPreventsInconsistentRead() throws Throwable {
    startWithLiveExercise("2.5");
    alice.clickControl("Phones");
    assertText("#sql", "COMMIT");
    selectRace("someone who gets a phone meanwhile is on exactly one list");
    pressStepperKeys("1211");
    assertText("#scheduler .banner", "This schedule fails", "Yonath");
    verifyLayout("02-race");
    selectTab("Anomalies");
    page.locator("#PMP-READ_COMMITTED").click();
    assertText("#anomalies .banner", "✗ phantom");
    verifyLayout("02-anomalies");

    saveAndWaitForReload(
        openEditor("2.5")
            .insertBefore(
                "connection.setAutoCommit(false)", notes.findCodeBlock("REPEATABLE_READ")));
    selectTab("You are the scheduler");
    assertText("#scheduler .banner", "The check passes for this schedule");
    assertStepPassed(1);
    assertExerciseResult(false);
  }

  @Test
  void losesUpdateAcrossSeparateTransactions() throws Exception {
    startWithSolutions("2");
    selectRace("a save that succeeds is not lost");
    pressStepperKeys("1111122222");
    assertText("#scheduler .banner", "The check passes");
    pressStepperKeys("01122121122");
    assertText("#scheduler .banner", "The check passes");
    pressStepperKeys("01122111222");
    assertText("#scheduler .banner", "This schedule fails");
    verifyLayout("02-acid");
    assertBothUpdatesVisible("#scheduler");

    selectTab("Two users");
    alice.clickControl("Edit", "Lovelace");
    bob.clickControl("Edit", "Lovelace");
    alice.fillField("Last name", "King").clickControl("Save");
    bob.fillField("Phone", "555-0199").clickControl("Save");
    assertText("#tables .changed", "King Lovelace");
    assertBothUpdatesVisible("#sql");

    alice
        .clickControl("Edit", "Hopper")
        .fillField("Last name", MARKUP)
        .clickControl("Save")
        .assertText(MARKUP);
    assertMarkupIsEscaped();
  }

  private FrameDriver searchByLastName(String text) {
    return alice.openPath("/search").fillField("Look for", text).clickControl("Start of last name");
  }
}
