package course.jpa;

import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.ExceptionAssertions.assertThrows;
import static course.jpa.SampleRows.OFFICE;
import static course.jpa.SampleRows.UNKNOWN_ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.PersistenceException;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;

@Exercise
@ApplicationClasses({Office.class, OfficeEditor.class})
class OfficeEditorTest {
  private static final String NEW_PHONE =
      "UPDATE office SET phone = '555-0199', version = version + 1 WHERE id = 410";

  @Check(step = 1, name = "of two concurrent edits of different fields, no saved one is lost")
  void keepsBothFields(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    Actor<Boolean> alice = addActor(race, app, "Alice", office -> office.setPhone("555-0111"));
    Actor<Boolean> bob = addActor(race, app, "Bob", office -> office.setDeskCount(6));

    race.check(
        db -> {
          assertThat(hasSaved(alice) || hasSaved(bob))
              .withFailMessage("Neither Alice nor Bob could save.")
              .isTrue();
          app.assertChanges(
              "A user saw \"Saved\", but the other user's update has overwritten that edit.",
              "office 410 is now phone %s, %d desks"
                  .formatted(hasSaved(alice) ? "555-0111" : "555-0100", hasSaved(bob) ? 6 : 4));
        });
  }

  @Check(step = 1, name = "two users who each add a desk do not lose one")
  void keepsBothDesks(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    Consumer<Office> addDesk = office -> office.setDeskCount(office.getDeskCount() + 1);
    Actor<Boolean> alice = addActor(race, app, "Alice", addDesk);
    Actor<Boolean> bob = addActor(race, app, "Bob", addDesk);

    race.check(
        db ->
            app.assertChanges(
                "The office had 4 desks, and each user who saw \"Saved\" has added one.",
                "office 410 is now phone 555-0100, %d desks"
                    .formatted(hasSaved(alice) && hasSaved(bob) ? 6 : 5)));
  }

  @Check(step = 1, name = "an edit of two fields increments the version by 1")
  void incrementsVersionOnce(TestApplication app) throws SQLException {
    assertSaves(
        app,
        office -> {
          office.setPhone("555-0111");
          office.setDeskCount(6);
        });

    app.assertChanges("The edit was saved.", "office 410 is now phone 555-0111, 6 desks");
    long version = app.getVersion("office", OFFICE);
    assertThat(version)
        .withFailMessage(
            "One update must take the office from version 340 to 341, but it is at %d.", version)
        .isEqualTo(341);
    app.assertConnectionsClosed();
  }

  @Check(step = 1, name = "an edit that changes no value keeps the version")
  void keepsVersionWithoutChange(TestApplication app) throws SQLException {
    assertSaves(
        app,
        office -> {
          office.setPhone("555-0100");
          office.setDeskCount(4);
        });

    app.assertUnchanged("Both fields were set to the values that they had.");
  }

  @Check(step = 2, name = "a concurrent change is returned as false")
  void reportsConcurrentChange(TestApplication app) throws SQLException {
    assertReportsConflict(app, "changed", NEW_PHONE);
  }

  @Check(step = 2, name = "a concurrent deletion is returned as false")
  void reportsConcurrentDeletion(TestApplication app) throws SQLException {
    assertReportsConflict(app, "deleted", "DELETE FROM office WHERE id = 410");
  }

  @Check(step = 2, name = "a database failure is propagated, and is not a conflict")
  void propagatesDatabaseFailure(TestApplication app) throws SQLException {
    app.assertPropagatesEachFailure(
        () -> {
          boolean isSaved =
              app.getBean(OfficeEditor.class).edit(OFFICE, office -> office.setDeskCount(6));
          assertThat(isSaved)
              .withFailMessage(
                  "The database failed, but the user was told of a conflict, and nobody learns of the failure.")
              .isTrue();
        });
  }

  @Check(step = 2, name = "an exception from the change is propagated, and nothing is stored")
  void propagatesChangeFailure(TestApplication app) throws SQLException {
    RuntimeException failure = new IllegalStateException("A bug (injected by this check).");

    Throwable thrown =
        catchThrowable(
            () ->
                app.getBean(OfficeEditor.class)
                    .edit(
                        OFFICE,
                        office -> {
                          office.setDeskCount(6);
                          throw failure;
                        }));

    ExceptionAssertions.assertPropagated("The change threw an exception.", failure, thrown);
    app.assertUnchanged("The change threw an exception halfway.");
    app.assertConnectionsClosed();
  }

  @Check(step = 2, name = "an unknown id is not a conflict")
  void rejectsUnknownId(TestApplication app) {
    assertThrows(
        "There never was an office 999.",
        EntityNotFoundException.class,
        () -> app.getBean(OfficeEditor.class).edit(UNKNOWN_ID, office -> office.setDeskCount(6)));
  }

  static void assertSaves(TestApplication app, Consumer<Office> change) {
    assertSucceeds(
        "Nobody else edited the office.",
        () ->
            assertThat(app.getBean(OfficeEditor.class).edit(OFFICE, change))
                .withFailMessage(
                    "The user was told of a conflict, but nobody else edited the office.")
                .isTrue());
  }

  private static void assertReportsConflict(TestApplication app, String changeKind, String sql)
      throws SQLException {
    AtomicInteger callCount = new AtomicInteger();
    AtomicBoolean isSaved = new AtomicBoolean();
    Consumer<Office> change =
        office -> {
          assertThat(callCount.incrementAndGet())
              .withFailMessage("The change was applied again, to values that Alice has never seen.")
              .isOne();
          office.setDeskCount(6);
          app.commitAsOtherUser(sql);
        };

    Throwable thrown =
        ExceptionAssertions.catchException(
            () -> isSaved.set(app.getBean(OfficeEditor.class).edit(OFFICE, change)));

    assertThat(thrown == null && !isSaved.get())
        .withFailMessage(
            "Bob %s the office after Alice had loaded it, so edit must return false. Alice got %s.",
            changeKind,
            thrown == null
                ? "\"Saved\""
                : "an error page with " + ExceptionAssertions.formatException(thrown))
        .isTrue();
    app.assertUnchanged("Alice was told of a conflict.");
    app.assertConnectionsClosed();
  }

  // How a conflict is reported belongs to step 2, so any exception counts as "not saved" here.
  private static Actor<Boolean> addActor(
      Race race, TestApplication app, String name, Consumer<Office> change) {
    OfficeEditor editor = app.getBean(OfficeEditor.class);
    return race.actor(name, () -> editor.edit(OFFICE, change)).mayThrow(PersistenceException.class);
  }

  private static boolean hasSaved(Actor<Boolean> actor) {
    return actor.succeeded() && actor.result();
  }
}
