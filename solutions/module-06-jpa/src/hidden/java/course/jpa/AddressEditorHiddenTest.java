package course.jpa;

import static course.jpa.ExceptionAssertions.allowConflict;
import static course.jpa.ExceptionAssertions.assertConflict;
import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.ADAS_WORK;
import static course.jpa.SampleRows.GRACE;
import static course.jpa.SampleRows.GRACES_HOME;

import jakarta.persistence.EntityNotFoundException;
import java.sql.SQLException;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;

@Exercise
@ApplicationClasses({Address.class, AddressEditor.class})
class AddressEditorHiddenTest {
  @Check(step = 1, name = "a rejected street keeps the caller's earlier edit of that address")
  void rejectionKeepsEarlierEdit(TestApplication app) throws SQLException {
    AddressEditor editor = app.getBean(AddressEditor.class);
    app.runInTransaction(
        entityManager -> {
          editor.changeStreet(ADAS_WORK, "Somerset House");
          editor.changeStreet(ADAS_WORK, "12 Engine Row");
        });

    app.assertChanges(
        "One transaction had a street accepted, and then one rejected.",
        "address 172 is now Work of person 131, Somerset House");
  }

  @Check(step = 2, name = "one transaction can replace an address twice")
  void replacesTwice(TestApplication app) throws SQLException {
    AddressEditor editor = app.getBean(AddressEditor.class);
    assertSucceeds(
        "Ada's work address was replaced twice in one transaction.",
        () ->
            app.runInTransaction(
                entityManager -> {
                  editor.replace(ADA, "Work", "Somerset House");
                  editor.replace(ADA, "Work", "1 Loom Yard");
                }));

    app.assertChanges(
        "Ada's work address was replaced twice.",
        "address 172 is deleted",
        "new address: Work of person 131, 1 Loom Yard");
  }

  @Check(step = 2, name = "a replacement conflicts with a change after the address was loaded")
  void rejectsStaleReplacement(TestApplication app) throws SQLException {
    assertConflict(
        "Bob corrected the street after Alice's transaction had loaded the address.",
        () ->
            app.runInTransaction(
                entityManager -> {
                  entityManager.find(Address.class, GRACES_HOME);
                  app.commitAsOtherUser(
                      "UPDATE address SET street = '9a Moth Lane', version = version + 1 WHERE id = 183");
                  app.getBean(AddressEditor.class).replace(GRACE, "Home", "Hut 8");
                }));
    app.assertUnchanged("Alice was told of a conflict.");
  }

  @Check(step = 2, name = "a concurrent change of the street does not restore a replaced address")
  void replaceAgainstChangeStreet(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    AddressEditor editor = app.getBean(AddressEditor.class);
    Actor<Long> alice =
        allowConflict(race.actor("Alice", () -> editor.replace(GRACE, "Home", "Hut 8")));
    allowConflict(race.actor("Bob", () -> editor.changeStreet(GRACES_HOME, "9a Moth Lane")))
        .mayThrow(EntityNotFoundException.class);

    race.check(
        db -> {
          if (alice.succeeded()) {
            app.assertChanges(
                "Alice's move was saved.",
                "address 183 is deleted",
                "new address: Home of person 142, Hut 8");
          } else {
            app.assertChanges(
                "Alice was told that Bob saved first.",
                "address 183 is now Home of person 142, 9a Moth Lane");
          }
        });
  }
}
