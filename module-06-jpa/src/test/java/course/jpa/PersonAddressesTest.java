package course.jpa;

import static course.jpa.ExceptionAssertions.allowConflict;
import static course.jpa.ExceptionAssertions.assertSucceeds;
import static course.jpa.ExceptionAssertions.assertThrows;
import static course.jpa.SampleRows.ADA;
import static course.jpa.SampleRows.ADAS_HOME;
import static course.jpa.SampleRows.ADAS_WORK;
import static course.jpa.SampleRows.ALAN;
import static course.jpa.SampleRows.GRACE;
import static course.jpa.SampleRows.UNKNOWN_ID;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.PessimisticLockException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import org.springframework.dao.ConcurrencyFailureException;

@Exercise
@ApplicationClasses({Person.class, Address.class, PersonAddresses.class})
class PersonAddressesTest {
  @Check(step = 1, name = "two users cannot each remove one of the last two addresses")
  void removeAgainstRemove(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    PersonAddresses addresses = app.getBean(PersonAddresses.class);
    Actor<Boolean> alice = addActor(race, "Alice", () -> addresses.remove(ADA, "Home"));
    Actor<Boolean> bob = addActor(race, "Bob", () -> addresses.remove(ADA, "Work"));

    race.check(
        db -> {
          assertOneSaved(
              alice,
              bob,
              "Alice and Bob each saw two addresses and removed one. Now Ada has none.");
          app.assertChanges(
              "One removal was accepted.",
              "address %d is deleted".formatted(hasSaved(alice) ? ADAS_HOME : ADAS_WORK));
        });
  }

  @Check(step = 1, name = "two users cannot each add a third address")
  void addAgainstAdd(Race race) throws Exception {
    TestApplication app = TestApplication.startIn(race, getClass());
    PersonAddresses addresses = app.getBean(PersonAddresses.class);
    Actor<Boolean> alice =
        addActor(race, "Alice", () -> addresses.add(ADA, "Summer", "Ashley Combe"));
    Actor<Boolean> bob = addActor(race, "Bob", () -> addresses.add(ADA, "Winter", "Ockham Park"));

    race.check(
        db -> {
          assertOneSaved(
              alice, bob, "Alice and Bob each saw two addresses and added one. Now Ada has four.");
          app.assertChanges(
              "One address was accepted.",
              hasSaved(alice)
                  ? "new address: Summer of person 131, Ashley Combe"
                  : "new address: Winter of person 131, Ockham Park");
        });
  }

  @Check(
      step = 1,
      name = "a person can have three addresses, and adding one increments their version")
  void addsUpToThree(TestApplication app) throws SQLException {
    assertThat(app.getBean(PersonAddresses.class).add(ADA, "Summer", "St Mary's Lodge"))
        .withFailMessage("Ada's third address was rejected.")
        .isTrue();

    app.assertChanges(
        "The address was accepted.", "new address: Summer of person 131, St Mary's Lodge");
    app.assertVersionsIncremented("Ada got an address.", "person 131");
  }

  @Check(step = 1, name = "removing an address increments its person's version")
  void removesOneOfTwo(TestApplication app) throws SQLException {
    assertThat(app.getBean(PersonAddresses.class).remove(ADA, "Work"))
        .withFailMessage("Ada has two addresses, but cannot remove one.")
        .isTrue();

    app.assertChanges("The removal was accepted.", "address 172 is deleted");
    app.assertVersionsIncremented("Ada lost an address.", "person 131");
  }

  @Check(step = 1, name = "a call that returns false changes no row")
  void rejectionChangesNothing(TestApplication app) throws SQLException {
    app.commitAsOtherUser("INSERT INTO address VALUES (194, 341, 131, 'Summer', 'Ashley Combe')");
    PersonAddresses addresses = app.getBean(PersonAddresses.class);

    assertThat(addresses.add(ADA, "Winter", "Ockham Park"))
        .withFailMessage("Ada got a fourth address.")
        .isFalse();
    assertThat(addresses.remove(GRACE, "Home"))
        .withFailMessage("Grace lost her only address.")
        .isFalse();
    assertThat(addresses.remove(ADA, "Winter"))
        .withFailMessage(
            "The user was told that an address is removed, but Ada had none with that label.")
        .isFalse();
    app.assertUnchanged("All three calls returned false.");
  }

  @Check(step = 1, name = "a change for one person does not affect a concurrent change for another")
  void keepsPeopleIndependent(TestApplication app) throws Exception {
    PersonAddresses addresses = app.getBean(PersonAddresses.class);

    assertSucceeds(
        "Bob added an address for Grace before Alice had committed a removal for Ada.",
        () ->
            app.runInTransaction(
                entityManager -> {
                  addresses.remove(ADA, "Work");
                  app.runInOtherTransaction(() -> addresses.add(GRACE, "Work", "Mark I Hall"));
                }));

    app.assertChanges(
        "Both calls were accepted.",
        "address 172 is deleted",
        "new address: Work of person 142, Mark I Hall");
  }

  @Check(step = 1, name = "an unknown person is an error")
  void rejectsUnknownPerson(TestApplication app) {
    PersonAddresses addresses = app.getBean(PersonAddresses.class);

    assertThrows(
        "There is no person 999.",
        EntityNotFoundException.class,
        () -> addresses.add(UNKNOWN_ID, "Home", "Hut 8"));
    assertThrows(
        "There is no person 999.",
        EntityNotFoundException.class,
        () -> addresses.remove(UNKNOWN_ID, "Home"));
  }

  @Check(step = 1, name = "add joins the caller's transaction and propagates failures")
  void addIsTransactional(TestApplication app) throws SQLException {
    PersonAddresses addresses = app.getBean(PersonAddresses.class);

    app.assertJoinsTransaction(() -> addresses.add(ALAN, "Work", "Hut 8"));
    app.assertPropagatesEachFailure(() -> addresses.add(ALAN, "Work", "Hut 8"));
  }

  @Check(step = 1, name = "remove joins the caller's transaction and propagates failures")
  void removeIsTransactional(TestApplication app) throws SQLException {
    PersonAddresses addresses = app.getBean(PersonAddresses.class);

    app.assertJoinsTransaction(() -> addresses.remove(ADA, "Home"));
    app.assertPropagatesEachFailure(() -> addresses.remove(ADA, "Home"));
  }

  // On MariaDB, an INSERT takes a shared lock on the person, so two additions can deadlock.
  static Actor<Boolean> addActor(Race race, String name, Callable<Boolean> call) {
    return allowConflict(race.actor(name, call))
        .mayThrow(PessimisticLockException.class)
        .mayThrow(ConcurrencyFailureException.class);
  }

  static boolean hasSaved(Actor<Boolean> actor) {
    return actor.succeeded() && actor.result();
  }

  static void assertOneSaved(Actor<Boolean> alice, Actor<Boolean> bob, String messageIfBothSaved) {
    assertThat(hasSaved(alice))
        .withFailMessage(hasSaved(alice) ? messageIfBothSaved : "Neither Alice nor Bob could save.")
        .isNotEqualTo(hasSaved(bob));
  }
}
