package lockstep.stage.browser;

import org.junit.jupiter.api.Test;

/** Runs the live-coding steps in the lecture notes of module 06. */
class JpaIT extends AbstractLectureBrowserTest {
  @Test
  void postedVersionIsCompared() throws Throwable {
    startWithLiveExercise("6.2");
    editGraceConcurrently().assertText("Your change is stored");
    bob.assertText("Grace Hopper", "Navy");
    assertText("#sql", "version=2");
    verifyLayout("06-posted-version");

    saveAndWaitForReload(
        openEditor("6.2")
            .insertBefore(
                "import jakarta.persistence.EntityManager;",
                "import jakarta.persistence.OptimisticLockException;\n")
            .replaceBody("long save(", notes.findCodeBlock("The form is stale.")));
    resetData();
    editGraceConcurrently().assertText("Stored now: Grace Murray, Research.");
    alice.assertText("stored as version 1");

    saveAndWaitForReload(
        openEditor("6.2")
            .insertBefore("return person.getVersion();", notes.findCodeBlock("flush()")));
    assertStepPassed(1);
  }

  @Test
  void bulkUpdateIncrementsVersions() throws Throwable {
    startWithLiveExercise("6.3");
    renameDuringEdit().assertText("Your change is stored", "Research");

    saveAndWaitForReload(
        openEditor("6.3")
            .insertBefore(" where p.department", notes.findCodeBlock("p.version + 1").strip()));
    resetData();
    renameDuringEdit().assertText("Stored now: Grace Hopper, Science.");
    verifyLayout("06-bulk-update");
  }

  @Test
  void aggregateVersionIsReadFirstAndIncremented() throws Throwable {
    startWithLiveExercise("6.5");
    selectRace("two users cannot each remove one of the last two addresses");
    showFailingSchedule();
    assertText("#scheduler .banner", "This schedule fails");
    verifyLayout("06-write-skew");

    String removal = ");\n    entityManager.remove";
    saveAndWaitForReload(
        openEditor("6.5")
            .replaceText(
                "LockModeType.OPTIMISTIC" + removal,
                notes.findCodeBlock("FORCE_INCREMENT").strip() + removal));
    showFailingSchedule();
    assertText("#scheduler .banner", "This schedule fails");

    String readAddresses = "    List<Address> addresses = findAddresses(personId);\n";
    String readPerson = "    Person person = getPerson(personId);\n";
    saveAndWaitForReload(
        openEditor("6.5")
            .replaceText(
                readAddresses + readPerson + "    Optional",
                readPerson + readAddresses + "    Optional"));
    showFailingSchedule();
    assertText("#scheduler .banner", "No failing schedule");
  }

  private FrameDriver editGraceConcurrently() {
    alice.clickControl("Grace Hopper");
    bob.clickControl("Grace Hopper");
    alice.fillField("Name", "Grace Murray").clickControl("Save");
    return bob.fillField("Department", "Navy").clickControl("Save");
  }

  private FrameDriver renameDuringEdit() {
    bob.clickControl("Grace Hopper");
    alice
        .clickControl("Departments")
        .selectOption("Department", "Research")
        .fillField("New name", "Science")
        .clickControl("Rename");
    return bob.fillField("Name", "Grace Murray").clickControl("Save");
  }
}
