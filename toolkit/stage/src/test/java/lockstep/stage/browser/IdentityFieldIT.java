package lockstep.stage.browser;

import org.junit.jupiter.api.Test;

/** Runs the live-coding steps in the lecture notes of module 01. */
class IdentityFieldIT extends AbstractLectureBrowserTest {
  @Test
  void replacesNameKeyAndMaxIdWithGeneratedKey() throws Throwable {
    startWithStarters("1");
    renameAdaAndAlan();
    assertText("#sql", "WHERE first_name = 'Ada'", "2 rows", "0 rows");
    bob.assertText("Saved", "Alan");
    verifyLayout("01-one-name");

    saveAndWaitForReload(
        openEditor("1.2")
            .insertBefore("private final String room;", notes.findCodeBlock("final long id"))
            .insertAtMethodStart("private PersonRDG(", notes.findCodeBlock("this.id ="))
            .replaceBody("long id()", notes.findCodeBlock("return id;"))
            .replaceBody("void update(", notes.findCodeBlock("UPDATE person"))
            .replaceBody("void delete(", notes.findCodeBlock("DELETE FROM")));
    assertStepPassed(1);
    resetData();
    renameAdaAndAlan();
    bob.assertText("Al Turing");

    replaceEdnaWhileBobHasFormOpen();
    bob.assertText("Edna O'Brien Lab").assertNoText("Hopper");
    verifyLayout("01-id-comes-back");

    selectRace("two users can add people at once, and each learns the right id");
    pressStepperKeys("1122");
    assertText("#scheduler .banner", "The check passes");
    pressStepperKeys("01221");
    assertText("#scheduler .banner", "This schedule fails");
    verifyLayout("01-race");

    saveAndWaitForReload(
        openEditor("1.5").replaceBody("long add(", notes.findCodeBlock("return findMaxId")));
    assertText("#scheduler .banner", "This schedule fails", "133");
    saveAndWaitForReload(
        openEditor("1.5")
            .replaceText("return findMaxId(connection);", notes.findCodeBlock("getGeneratedKeys")));
    assertText("#score", "✓ 1.5");

    selectTab("Two users");
    replaceEdnaWhileBobHasFormOpen();
    bob.assertText("Nobody has the id 4");
  }

  @Test
  void blockAllocationLeavesIdGaps() throws Exception {
    startWithSolutions("1");
    alice
        .clickControl("Add")
        .fillField("First name", MARKUP)
        .fillField("Last name", "B")
        .fillField("Room", "C");
    alice.clickControl("Save").assertText(MARKUP);
    assertMarkupIsEscaped();

    alice.clickControl("Ids");
    bob.clickControl("Ids");
    alice.clickControl("Next invoice").assertText("1000");
    bob.clickControl("Next invoice").assertText("1003");
    alice.clickControl("Next invoice").assertText("1001");
    alice.clickControl("Restart").clickControl("Next invoice").assertText("1006");
    verifyLayout("01-blocks");
  }

  private void renameAdaAndAlan() {
    alice.clickControl("Edit", "Lovelace").fillField("Last name", "King").clickControl("Save");
    bob.clickControl("Edit", "Turing").fillField("First name", "Al").clickControl("Save");
  }

  private void replaceEdnaWhileBobHasFormOpen() {
    resetData();
    bob.clickControl("Edit", "O'Brien").assertHiddenField("id=4");
    alice.clickControl("Delete", "O'Brien").clickControl("Add");
    alice
        .fillField("First name", "Grace")
        .fillField("Last name", "Hopper")
        .fillField("Room", "Lab")
        .clickControl("Save");
    bob.clickControl("Save");
  }
}
