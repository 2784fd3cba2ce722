package course.jpa;

import static course.jpa.ExceptionAssertions.allowConflict;
import static course.jpa.ExceptionAssertions.assertConflict;
import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.ALAN;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;

@Exercise
@ApplicationClasses({Person.class, PersonEditor.class})
class PersonEditorTest {
  private static final String BOB_SAVES =
      "UPDATE person SET department = 'Archive', version = version + 1 WHERE id = 153";

  @Check(step = 1, name = "a form from before the last change is rejected")
  void rejectsStaleForm(TestApplication app) throws SQLException {
    app.commitAsOtherUser(BOB_SAVES);

    assertConflict(
        "Alice opened Alan's form at version 229. Then Bob saved version 230, which her form would overwrite.",
        () -> save(app, createAlansForm(229)));
    app.assertUnchanged("Alice was told of a conflict.");
  }

  @Check(step = 1, name = "a current form is stored, and the person stays on call")
  void storesCurrentForm(TestApplication app) throws SQLException {
    assertSucceeds(
        "Nobody else edited Ada.",
        () -> save(app, new PersonForm(ADA, 205, "Ada O'Neill", "Library")));

    app.assertChanges(
        "The form has a name and a department only.",
        "person 131 is now Ada O'Neill, Library, on call");
    app.assertVersionsIncremented("Ada was saved.", "person 131");
  }

  @Check(step = 1, name = "save returns the version for the next form")
  void returnsStoredVersion(TestApplication app) throws SQLException {
    long version = 229;
    version = assertReturnsStoredVersion(app, "changed the name", version, "Library");
    version = assertReturnsStoredVersion(app, "changed no value", version, "Library");
    assertReturnsStoredVersion(app, "changed the department", version, "Archive");
  }

  @Check(step = 1, name = "a form is rejected unless it has exactly the stored version")
  void requiresEqualVersion(TestApplication app) throws SQLException {
    for (long version : List.of(230L, 0L, -1L)) {
      assertConflict(
          "Alan is at version 229 and the form at " + version + ".",
          () -> save(app, createAlansForm(version)));
    }
    assertConflict(
        "Alan is at version 229 and the form, whose values equal the stored ones, at 228.",
        () -> save(app, new PersonForm(ALAN, 228, "Alan Turing", "Library")));
    app.assertUnchanged("Every form was rejected.");
  }

  @Check(step = 1, name = "a deleted person stays deleted")
  void rejectsFormOfDeletedPerson(TestApplication app) throws SQLException {
    app.commitAsOtherUser("DELETE FROM person WHERE id = 153");

    assertConflict(
        "Bob deleted Alan while Alice had his form open.", () -> save(app, createAlansForm(229)));
    app.assertUnchanged("Alice was told of a conflict.");
  }

  @Check(step = 1, name = "of two forms with the same version, exactly one is stored")
  void saveAgainstSave(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    Actor<Long> alice = allowConflict(race.actor("Alice", () -> save(app, createAlansForm(229))));
    Actor<Long> bob =
        allowConflict(
            race.actor(
                "Bob", () -> save(app, new PersonForm(ALAN, 229, "Alan Turing", "Archive"))));

    race.check(
        db -> {
          assertOneSucceeded(alice, bob);
          app.assertChanges(
              "One form was accepted.",
              "person 153 is now "
                  + (alice.succeeded() ? "Alan M. Turing, Library" : "Alan Turing, Archive"));
        });
  }

  @Check(step = 1, name = "save joins the caller's transaction")
  void saveJoinsTransaction(TestApplication app) throws SQLException {
    app.assertJoinsTransaction(() -> save(app, createAlansForm(229)));
  }

  @Check(step = 1, name = "a database failure during save is propagated, and is not a conflict")
  void savePropagatesFailure(TestApplication app) throws SQLException {
    app.assertPropagatesEachFailure(() -> save(app, createAlansForm(229)));
  }

  @Check(step = 2, name = "a deletion needs exactly the stored version")
  void rejectsStaleDeletion(TestApplication app) throws SQLException {
    app.commitAsOtherUser(BOB_SAVES);

    for (long version : List.of(229L, 231L, 0L)) {
      assertConflict(
          "Bob has saved Alan as version 230, and Alice asks to delete version " + version + ".",
          () -> deleteAlan(app, version));
    }
    app.assertUnchanged("Alice was told of a conflict.");
  }

  @Check(step = 2, name = "a current form deletes its person, once")
  void deletesOnce(TestApplication app) throws SQLException {
    assertSucceeds("Nobody else edited Alan.", () -> deleteAlan(app, 229));
    app.assertChanges("Alan was deleted.", "person 153 is deleted");

    assertConflict("Alan had already been deleted.", () -> deleteAlan(app, 229));
  }

  @Check(step = 2, name = "of a save and a deletion, exactly one is stored")
  void saveAgainstDelete(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    Actor<Long> alice = allowConflict(race.actor("Alice", () -> save(app, createAlansForm(229))));
    Actor<Void> bob = allowConflict(race.actor("Bob", () -> deleteAlan(app, 229)));

    race.check(
        db -> {
          assertOneSucceeded(alice, bob);
          app.assertChanges(
              "One form was accepted.",
              alice.succeeded()
                  ? "person 153 is now Alan M. Turing, Library"
                  : "person 153 is deleted");
        });
  }

  @Check(step = 2, name = "delete joins the caller's transaction")
  void deleteJoinsTransaction(TestApplication app) throws SQLException {
    app.assertJoinsTransaction(() -> deleteAlan(app, 229));
  }

  @Check(step = 2, name = "a database failure during delete is propagated, and is not a conflict")
  void deletePropagatesFailure(TestApplication app) throws SQLException {
    app.assertPropagatesEachFailure(() -> deleteAlan(app, 229));
  }

  static void assertOneSucceeded(Actor<?> alice, Actor<?> bob) {
    assertThat(alice.succeeded())
        .withFailMessage(
            alice.succeeded()
                ? "Both forms had the same version and both were accepted, so one user undid a change that they never saw."
                : "Both users were told of a conflict, so nobody can save.")
        .isNotEqualTo(bob.succeeded());
  }

  private static long assertReturnsStoredVersion(
      TestApplication app, String change, long formVersion, String department) throws SQLException {
    long version = save(app, new PersonForm(ALAN, formVersion, "Alan M. Turing", department));
    long storedVersion = app.getVersion("person", ALAN);
    assertThat(version)
        .withFailMessage(
            "The last save %s and returned version %d, but the row is at %d. The user's next save will conflict with their own.",
            change, version, storedVersion)
        .isEqualTo(storedVersion);
    return version;
  }

  private static PersonForm createAlansForm(long version) {
    return new PersonForm(ALAN, version, "Alan M. Turing", "Library");
  }

  private static long save(TestApplication app, PersonForm form) {
    return app.getBean(PersonEditor.class).save(form);
  }

  private static void deleteAlan(TestApplication app, long version) {
    app.getBean(PersonEditor.class).delete(ALAN, version);
  }
}
