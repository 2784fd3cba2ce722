package course.unitofwork;

import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createAdasHome;
import static course.unitofwork.SampleRows.createAdasWork;
import static course.unitofwork.SampleRows.createAlan;
import static course.unitofwork.SampleRows.createGrace;
import static course.unitofwork.SampleRows.toSeen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.Actor;
import lockstep.race.Race;
import lockstep.race.db.Database;

@Exercise
class AddressBookTest {
  @FunctionalInterface
  private interface AddressEdit {
    void applyTo(AddressBook book) throws SQLException, LostUpdateException;
  }

  private static final Seen ADA = toSeen(createAda());

  private DataSource unscheduledDataSource;

  @Check(step = 1, name = "of two edits to one person's addresses, one is rejected")
  void refusesTheSecondEdit(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    unscheduledDataSource = race.getUnscheduledDataSource();
    Actor<Void> alice = addActor(race, "Alice", book -> book.remove(ADA, "Home"));
    Actor<Void> bob = addActor(race, "Bob", book -> book.remove(ADA, "Work"));

    race.check(
        db -> {
          assertThat(alice.succeeded() && bob.succeeded())
              .withFailMessage(
                  "Alice and Bob each had a form with two addresses, at version 205, and removed"
                      + " one. Now Ada has none, which neither of them intended.")
              .isFalse();
          Address removed = alice.succeeded() ? createAdasHome() : createAdasWork();
          DatabaseSnapshot.of(db)
              .assertChanges(
                  "Exactly one of the two edits should be stored.",
                  DatabaseSnapshot.describeDeletion(removed));
        });
  }

  @Check(step = 1, name = "changing an address increments its person's version")
  void changingAddressIncrementsPersonVersion(Database db) throws Exception {
    Address moved = createAdasHome();
    moved.setStreet("7 St James's Square");

    assertIncrementsVersion(db, createAda(), book -> book.put(ADA, "Home", moved.getStreet()));
    DatabaseSnapshot.of(db)
        .assertChanges("Ada's home was changed.", DatabaseSnapshot.describeWrite(moved));
  }

  @Check(step = 1, name = "adding an address increments its person's version")
  void addingAddressIncrementsPersonVersion(Database db) throws Exception {
    assertIncrementsVersion(
        db, createGrace(), book -> book.put(toSeen(createGrace()), "Work", "Mark I Hall"));

    List<String> streets =
        db.column(String.class, "SELECT street FROM address WHERE person_id = 142 ORDER BY label");
    assertThat(streets)
        .withFailMessage("Grace should have her home and Mark I Hall, but has %s.", streets)
        .containsExactly("9 Moth Lane", "Mark I Hall");
  }

  @Check(step = 1, name = "a form from before the person's last change is rejected")
  void rejectsStaleForm(Database db) throws SQLException {
    SampleRows.insertRows(db);
    new ConcurrentWriter(db.dataSource()).incrementVersion(createAda());

    assertConflict(db, "changed", book -> book.put(ADA, "Home", "13 Engine Row"));
    assertConflict(db, "changed", book -> book.put(ADA, "Summer", "Ashley Combe"));
    assertConflict(db, "changed", book -> book.remove(ADA, "Work"));
    DatabaseSnapshot.of(db).assertChanges("All three forms were rejected.");
  }

  @Check(step = 1, name = "an address for a person who has been deleted is a conflict")
  void rejectsAddressOfDeletedPerson(Database db) throws SQLException {
    SampleRows.insertRows(db);
    new ConcurrentWriter(db.dataSource()).deleteRow(createAlan());

    assertConflict(db, "deleted", book -> book.put(toSeen(createAlan()), "Work", "Hut 8"));
  }

  @Check(step = 1, name = "two changes in one unit do not conflict with each other")
  void allowsSeveralChangesInOneUnit(Database db) throws Exception {
    Address moved = createAdasHome();
    moved.setStreet("13 Engine Row");

    assertIncrementsVersion(
        db,
        createAda(),
        book -> {
          book.put(ADA, "Home", moved.getStreet());
          book.remove(ADA, "Work");
        });
    DatabaseSnapshot.of(db)
        .assertChanges(
            "Both changes were accepted.",
            DatabaseSnapshot.describeWrite(moved),
            DatabaseSnapshot.describeDeletion(createAdasWork()));
  }

  @Check(step = 1, name = "a call that changes nothing increments no version")
  void noOpCallKeepsVersion(Database db) throws Exception {
    SampleRows.insertRows(db);

    runRequest(
        db.dataSource(),
        book -> {
          book.put(ADA, "Home", "12 Engine Row");
          book.remove(ADA, "Summer");
        });

    DatabaseSnapshot.of(db)
        .assertUnchanged("The street was the same, and there was no address to remove.");
  }

  @Check(step = 1, name = "of two users who each add an address, one gets a conflict")
  void addAgainstAdd(Race race) throws Exception {
    race.setUp(SampleRows::insertRows);
    unscheduledDataSource = race.getUnscheduledDataSource();
    Actor<Void> alice = addActor(race, "Alice", book -> book.put(ADA, "Summer", "Ashley Combe"));
    Actor<Void> bob = addActor(race, "Bob", book -> book.put(ADA, "Winter", "Ockham Park"));
    race.check(
        db ->
            assertThat(alice.succeeded())
                .withFailMessage("Both forms were at version 205, so exactly one must be accepted.")
                .isNotEqualTo(bob.succeeded()));
  }

  @Check(
      step = 1,
      name =
          "every change needs exactly the person's version, even if the unit has loaded the person")
  void requiresEqualVersion(Database db) throws SQLException {
    SampleRows.insertRows(db);
    for (long offset : List.of(-1L, 1L, 1L << 32)) {
      Seen stale = new Seen(ADA.id(), ADA.version() + offset);
      for (AddressEdit edit :
          List.<AddressEdit>of(
              book -> book.put(stale, "Home", "13 Engine Row"),
              book -> book.put(stale, "Summer", "Ashley Combe"),
              book -> book.remove(stale, "Work"))) {
        UnitOfWork unit = createUnit(db);
        unit.registerRead(unit.find().people().getFirst());
        Throwable thrown =
            catchThrowable(
                () -> {
                  edit.applyTo(new AddressBook(unit, new Ids(db.dataSource())));
                  unit.commit();
                });
        assertThat(thrown)
            .withFailMessage(
                "Ada is at version 205 and the form at %d. Expected a LostUpdateException, but the user got %s.",
                stale.version(), ExceptionFormatter.formatException(thrown))
            .isInstanceOf(LostUpdateException.class);
      }
    }
    DatabaseSnapshot.of(db).assertUnchanged("Every form was rejected.");
  }

  @Check(
      step = 1,
      name = "one book changes several people, over several commits, and commits nothing itself")
  void coversEveryPersonInEveryCommit(Database db) throws Exception {
    SampleRows.insertRows(db);
    UnitOfWork unit = createUnit(db);
    AddressBook book = new AddressBook(unit, new Ids(db.dataSource()));
    unit.find().person(ADA.id()).orElseThrow().setName("Ada King");
    book.put(ADA, "Summer", "Ashley Combe");
    book.put(ADA, "Winter", "Ashley Combe");
    book.put(ADA, "Work", "2 Loom Yard");
    book.remove(toSeen(createGrace()), "Home");
    DatabaseSnapshot.of(db).assertUnchanged("The caller has not committed yet.");
    unit.commit();
    long firstVersion = DatabaseSnapshot.of(db).getVersion(createAda());
    book.remove(new Seen(ADA.id(), firstVersion), "Home");
    unit.commit();
    DatabaseSnapshot stored = DatabaseSnapshot.of(db);
    assertThat(stored.getVersion(createGrace()))
        .withFailMessage(
            "One unit changed addresses of Ada and of Grace, but Grace's version is unchanged, so a stale form for her will be accepted.")
        .isGreaterThan(createGrace().getVersion());
    assertThat(stored.getVersion(createAda()))
        .withFailMessage(
            "The second commit removed an address without incrementing Ada's version, so a stale form for her will be accepted.")
        .isGreaterThan(firstVersion);
    assertThat(
            db.column(
                String.class,
                "SELECT CONCAT(name, ': ', label, ', ', street) FROM address JOIN person p ON p.id = person_id"))
        .as("The stored addresses")
        .containsExactlyInAnyOrder(
            "Ada King: Summer, Ashley Combe",
            "Ada King: Winter, Ashley Combe",
            "Ada King: Work, 2 Loom Yard");
  }

  @Check(step = 1, name = "labels and streets are compared as exact text")
  void comparesExactText(Database db) throws Exception {
    SampleRows.insertRows(db);
    runRequest(
        db.dataSource(),
        book -> {
          for (String label : List.of("home", "Ho", "Home 2", "%", "12 Engine Row")) {
            book.remove(ADA, label);
          }
          // A form produces a new String instance, so == cannot find the label or the street.
          book.put(ADA, new String("Work"), new String("1 Loom Yard"));
        });
    DatabaseSnapshot.of(db)
        .assertUnchanged("No label matched exactly, and the street was the same.");
    Address changed = createAdasHome();
    for (String street : List.of("12 ENGINE ROW", "12 ENGINE ROW ")) {
      changed.setStreet(street);
      Seen current = new Seen(ADA.id(), DatabaseSnapshot.of(db).getVersion(createAda()));
      runRequest(db.dataSource(), book -> book.put(current, "Home", street));
      DatabaseSnapshot.of(db)
          .assertChanges(
              "The street was set to \"" + street + "\".", DatabaseSnapshot.describeWrite(changed));
    }
  }

  @Check(step = 1, name = "a database failure is propagated, and is not a conflict")
  void propagatesEachFailure(Database db) throws SQLException {
    for (AddressEdit edit :
        List.<AddressEdit>of(
            book -> book.put(ADA, "Home", "13 Engine Row"),
            book -> book.put(ADA, "Summer", "Ashley Combe"),
            book -> book.remove(ADA, "Work"))) {
      // Only the book's queries fail. Exercise 4.5 checks the failures of the writer.
      ChangeWriter writer = new DatabaseWriter(new Transactions(db.dataSource()));
      JdbcFailureAssertions.assertPropagatesEachFailure(
          db, dataSource -> runRequest(dataSource, writer, edit));
    }
  }

  private static void runRequest(DataSource dataSource, AddressEdit edit)
      throws SQLException, LostUpdateException {
    runRequest(dataSource, new DatabaseWriter(new Transactions(dataSource)), edit);
  }

  private static void runRequest(DataSource dataSource, ChangeWriter writer, AddressEdit edit)
      throws SQLException, LostUpdateException {
    UnitOfWork unit = new UnitOfWork(dataSource, writer);
    edit.applyTo(new AddressBook(unit, new Ids(dataSource)));
    unit.commit();
  }

  // Exercise 4.5 interleaves the statements of a commit, so here a commit is one scheduling step.
  private Actor<Void> addActor(Race race, String name, AddressEdit edit) {
    ChangeWriter singleStepWriter =
        changes -> {
          race.step(
              "commits: updates %s, deletes %s"
                  .formatted(changes.dirtyObjects(), changes.removedObjects()));
          new DatabaseWriter(new Transactions(unscheduledDataSource)).write(changes);
        };
    return race.actor(name, () -> runRequest(race.dataSource(), singleStepWriter, edit))
        .mayThrow(LostUpdateException.class);
  }

  private static void assertIncrementsVersion(Database db, Person owner, AddressEdit edit)
      throws SQLException {
    SampleRows.insertRows(db);

    Throwable thrown = catchThrowable(() -> runRequest(db.dataSource(), edit));

    assertThat(thrown)
        .withFailMessage(
            "The user cannot save, although no concurrent change was made: %s",
            ExceptionFormatter.formatException(thrown))
        .isNull();
    DatabaseSnapshot stored = DatabaseSnapshot.of(db);
    assertThat(stored.getVersion(owner))
        .withFailMessage(
            "%s is still at version %d, so a form that shows the old addresses will be accepted.",
            owner.getName(), owner.getVersion())
        .isGreaterThan(owner.getVersion());
    assertThat(stored.getVersion(createAlan()))
        .withFailMessage(
            "Every open form for Alan will be rejected, because his version was incremented too.")
        .isEqualTo(createAlan().getVersion());
  }

  private static void assertConflict(Database db, String changeKind, AddressEdit edit) {
    Throwable thrown = catchThrowable(() -> runRequest(db.dataSource(), edit));

    assertThat(thrown)
        .withFailMessage(
            "Someone %s the person after the form was opened. Expected a LostUpdateException, but"
                + " the user got %s.",
            changeKind, ExceptionFormatter.formatException(thrown))
        .isInstanceOf(LostUpdateException.class);
  }

  static UnitOfWork createUnit(Database db) {
    return new UnitOfWork(db.dataSource(), new DatabaseWriter(new Transactions(db.dataSource())));
  }
}
