package course.jpa;

import static course.jpa.ExceptionAssertions.allowConflict;
import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.ExceptionAssertions.assertThrows;
import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.ADAS_HOME;
import static course.jpa.SampleRows.ADAS_WORK;
import static course.jpa.SampleRows.GRACE;
import static course.jpa.SampleRows.GRACES_HOME;
import static course.jpa.SampleRows.UNKNOWN_ID;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityNotFoundException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;

@Exercise
@ApplicationClasses({Address.class, AddressEditor.class})
class AddressEditorTest {
  private static final String OLD_HOME_DELETED = "address 171 is deleted";
  private static final String NEW_HOME = "new address: Home of person 131, 7 St James's Square";

  @Check(step = 1, name = "a rejected street is not stored")
  void rejectsDuplicateStreet(TestApplication app) throws SQLException {
    assertThat(changeHome(app, "1 Loom Yard"))
        .withFailMessage(
            "Ada's work address is 1 Loom Yard, but that street was accepted for her home.")
        .isFalse();

    app.assertUnchanged("The user was told that the street is rejected.");
  }

  @Check(step = 1, name = "a street that the person does not use elsewhere is stored")
  void storesStreet(TestApplication app) throws SQLException {
    for (String street : List.of("12 Engine Row", "9 Moth Lane")) {
      assertThat(changeHome(app, street))
          .withFailMessage("%s was rejected, although no other address of Ada has it.", street)
          .isTrue();
    }

    app.assertChanges(
        "The street was accepted.", "address 171 is now Home of person 131, 9 Moth Lane");
    app.assertVersionsIncremented("The street was accepted.", "address 171");
  }

  @Check(step = 1, name = "a rejected street does not affect the caller's transaction")
  void rejectionKeepsCallersWork(TestApplication app) throws SQLException {
    assertSucceeds(
        "The caller continued after a rejected street.",
        () ->
            app.runInTransaction(
                entityManager -> {
                  Address gracesHome = entityManager.find(Address.class, GRACES_HOME);
                  changeHome(app, "1 Loom Yard");
                  gracesHome.setStreet("10 Moth Lane");
                }));

    app.assertChanges(
        "The caller loaded Grace's home, had a street rejected for Ada, and then edited Grace's home.",
        "address 183 is now Home of person 142, 10 Moth Lane");
  }

  @Check(step = 1, name = "changeStreet joins the caller's transaction and propagates failures")
  void changeStreetIsTransactional(TestApplication app) throws SQLException {
    assertThrows(
        "There is no address 999.",
        EntityNotFoundException.class,
        () -> app.getBean(AddressEditor.class).changeStreet(UNKNOWN_ID, "Hut 8"));
    app.assertJoinsTransaction(() -> changeHome(app, "13 Engine Row"));
    app.assertPropagatesEachFailure(() -> changeHome(app, "13 Engine Row"));
  }

  @Check(step = 2, name = "an address is replaced by one with the same label and a new id")
  void replacesAddress(TestApplication app) throws SQLException {
    AtomicReference<Long> returnedId = new AtomicReference<>();
    assertSucceeds(
        "Ada has one home before the move and one after it.",
        () -> returnedId.set(replaceHome(app)));

    app.assertChanges("Ada has moved.", OLD_HOME_DELETED, NEW_HOME);
    Long storedId =
        app.getDatabase()
            .value(Long.class, "SELECT id FROM address WHERE person_id = 131 AND label = 'Home'");
    assertThat(returnedId.get())
        .withFailMessage(
            "The user's link leads to address %d, but the new home has the id %d.",
            returnedId.get(), storedId)
        .isEqualTo(storedId);
  }

  @Check(step = 2, name = "the caller finds the new address, and its other entities stay managed")
  void keepsPersistenceContextCurrent(TestApplication app) throws SQLException {
    assertSucceeds(
        "The caller had loaded two addresses before the move.",
        () ->
            app.runInTransaction(
                entityManager -> {
                  entityManager.find(Address.class, ADAS_HOME);
                  Address work = entityManager.find(Address.class, ADAS_WORK);
                  long newId = replaceHome(app);
                  assertThat(entityManager.find(Address.class, ADAS_HOME))
                      .withFailMessage(
                          "After the move, find still returns the old home to the caller.")
                      .isNull();
                  assertThat(entityManager.find(Address.class, newId))
                      .withFailMessage(
                          "After the move, find does not return the new home to the caller.")
                      .isNotNull();
                  work.setStreet("2 Loom Yard");
                }));

    app.assertChanges(
        "The caller loaded Ada's work address, replaced her home, and then edited the work address.",
        OLD_HOME_DELETED,
        NEW_HOME,
        "address 172 is now Work of person 131, 2 Loom Yard");
  }

  @Check(step = 2, name = "a failed replacement keeps the old address")
  void replaceIsTransactional(TestApplication app) throws SQLException {
    assertThrows(
        "Grace has no work address.",
        EntityNotFoundException.class,
        () -> app.getBean(AddressEditor.class).replace(GRACE, "Work", "Mark I Hall"));
    assertSucceeds(
        "The caller has a transaction.", () -> app.assertJoinsTransaction(() -> replaceHome(app)));
    app.assertPropagatesEachFailure(() -> replaceHome(app));
  }

  @Check(step = 2, name = "two concurrent replacements leave one address")
  void replaceAgainstReplace(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    AddressEditor editor = app.getBean(AddressEditor.class);
    Actor<Long> alice =
        allowConflict(race.actor("Alice", () -> editor.replace(GRACE, "Home", "Hut 8")));
    Actor<Long> bob =
        allowConflict(race.actor("Bob", () -> editor.replace(GRACE, "Home", "Hut 9")));

    race.check(
        db -> {
          List<Long> ids = db.column(Long.class, "SELECT id FROM address WHERE person_id = 142");
          List<Long> returnedIds =
              Stream.of(alice, bob).filter(Actor::succeeded).map(Actor::result).toList();
          assertThat(ids.size() == 1 && returnedIds.containsAll(ids))
              .withFailMessage(
                  "Grace must have one of the saved homes %s, but has %s.", returnedIds, ids)
              .isTrue();
        });
  }

  private static boolean changeHome(TestApplication app, String street) {
    return app.getBean(AddressEditor.class).changeStreet(ADAS_HOME, street);
  }

  private static long replaceHome(TestApplication app) {
    return app.getBean(AddressEditor.class).replace(ADA, "Home", "7 St James's Square");
  }
}
