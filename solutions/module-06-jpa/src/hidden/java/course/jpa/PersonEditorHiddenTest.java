package course.jpa;

import static course.jpa.ExceptionAssertions.allowConflict;
import static course.jpa.ExceptionAssertions.assertConflict;
import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.SampleRows.EDNA;
import static course.jpa.SampleRows.GRACE;

import java.sql.SQLException;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;

@Exercise
@ApplicationClasses({Person.class, PersonEditor.class})
class PersonEditorHiddenTest {
  private static final long MARY = 6_000_000_001L;
  private static final long MARYS_VERSION = 5_000_000_000L;

  @Check(step = 1, name = "ids and versions have 64 bits")
  void savesLargeValues(TestApplication app) throws SQLException {
    app.commitAsOtherUser(
        "INSERT INTO person VALUES (?, ?, 'Mary Somerville', 'Optics', FALSE)",
        MARY,
        MARYS_VERSION);
    PersonEditor editor = app.getBean(PersonEditor.class);

    assertConflict(
        "Only the low 32 bits of the form's version equal the stored one.",
        () -> editor.save(new PersonForm(MARY, (int) MARYS_VERSION, "Mary Fairfax", "Optics")));
    assertSucceeds(
        "Nobody else edited Mary.",
        () -> editor.save(new PersonForm(MARY, MARYS_VERSION, "Mary Somerville", "Tides")));
    app.assertChanges(
        "The second form was accepted.", "person 6000000001 is now Mary Somerville, Tides");
  }

  @Check(step = 1, name = "one transaction can save a person twice, and keeps its other changes")
  void savesTwiceInOneTransaction(TestApplication app) throws SQLException {
    PersonEditor editor = app.getBean(PersonEditor.class);

    assertSucceeds(
        "The second form has the version that the first save returned.",
        () ->
            app.runInTransaction(
                entityManager -> {
                  entityManager.find(Person.class, GRACE).setOnCall(true);
                  long version = editor.save(new PersonForm(EDNA, 241, "Edna Brien", "Poetry"));
                  editor.save(new PersonForm(EDNA, version, "Edna Brien", "Prose"));
                }));

    app.assertChanges(
        "The caller changed Grace, saved Edna twice and committed.",
        "person 142 is now Grace Hopper, Research, on call",
        "person 164 is now Edna Brien, Prose");
  }

  @Check(step = 2, name = "of two concurrent deletions, exactly one succeeds")
  void deleteAgainstDelete(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    PersonEditor editor = app.getBean(PersonEditor.class);
    Actor<Void> alice = allowConflict(race.actor("Alice", () -> editor.delete(EDNA, 241)));
    Actor<Void> bob = allowConflict(race.actor("Bob", () -> editor.delete(EDNA, 241)));

    race.check(
        db -> {
          PersonEditorTest.assertOneSucceeded(alice, bob);
          app.assertChanges("Edna was deleted.", "person 164 is deleted");
        });
  }
}
