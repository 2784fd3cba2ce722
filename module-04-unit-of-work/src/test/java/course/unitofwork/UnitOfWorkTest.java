package course.unitofwork;

import static course.unitofwork.RegistrationKind.DIRTY;
import static course.unitofwork.RegistrationKind.NEW;
import static course.unitofwork.RegistrationKind.READ;
import static course.unitofwork.RegistrationKind.REMOVED;
import static course.unitofwork.SampleRows.createAda;
import static course.unitofwork.SampleRows.createAdasHome;
import static course.unitofwork.SampleRows.createAlan;
import static course.unitofwork.SampleRows.createGrace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import lockstep.checks.Check;
import lockstep.checks.Exercise;
import lockstep.race.db.Database;
import org.junit.jupiter.api.BeforeEach;

@Exercise
class UnitOfWorkTest {
  private final List<Changes> written = new ArrayList<>();
  private final Person mary = new Person(175, "Mary Somerville");
  private DataSource dataSource;
  private UnitOfWork unit;

  @BeforeEach
  void startRequest(Database db) throws SQLException {
    SampleRows.insertRows(db);
    dataSource = db.dataSource();
    unit = new UnitOfWork(dataSource, written::add);
  }

  @Check(step = 1, name = "an object that changes twice is updated once")
  void updatesDirtyObjectOnce() throws Exception {
    RegistrationKind.assertCommitLists(dataSource, List.of(DIRTY, DIRTY), DIRTY);
  }

  @Check(step = 1, name = "each kind goes to its own list, in one write, at the commit")
  void writesAllListsAtCommit() throws Exception {
    List<DomainObject> objects =
        List.of(mary, createAda(), SampleRows.createAdasHome(), SampleRows.createGrace());
    List<RegistrationKind> kinds = List.of(NEW, DIRTY, REMOVED, READ);
    for (int i = 0; i < kinds.size(); i++) {
      kinds.get(i).apply(unit, objects.get(i));
    }
    assertThat(written).withFailMessage("The writer was called before the commit.").isEmpty();

    unit.commit();

    assertThat(written)
        .withFailMessage(
            "The writer was called %d times, and only one call is atomic.", written.size())
        .hasSize(1);
    for (int i = 0; i < kinds.size(); i++) {
      assertListed(objects.get(i), "was registered as " + kinds.get(i), kinds.get(i));
    }
  }

  @Check(step = 1, name = "a new object stays new, and is inserted once")
  void keepsNewObjectsNew() throws Exception {
    RegistrationKind.assertCommitLists(dataSource, List.of(NEW, DIRTY), NEW);
    RegistrationKind.assertCommitLists(dataSource, List.of(NEW, READ), NEW);

    unit.registerNew(mary);
    Throwable rejection = catchThrowable(() -> unit.registerNew(mary));
    unit.commit();
    assertListed(
        mary,
        "was registered as new twice"
            + (rejection == null ? "" : ", and the second call was rejected"),
        NEW);
  }

  @Check(step = 1, name = "a new object that is removed never reaches the database")
  void removingNewObjectCancelsInsert() throws Exception {
    RegistrationKind.assertCommitLists(dataSource, List.of(NEW, REMOVED));
    RegistrationKind.assertCommitLists(dataSource, List.of(NEW, DIRTY, REMOVED));
  }

  @Check(step = 1, name = "a removed object is deleted once, and nothing else")
  void deletesRemovedObjectOnce() throws Exception {
    for (RegistrationKind earlier : List.of(DIRTY, READ, REMOVED)) {
      RegistrationKind.assertCommitLists(dataSource, List.of(earlier, REMOVED), REMOVED);
    }
    RegistrationKind.assertCommitLists(dataSource, List.of(REMOVED, READ), REMOVED);
  }

  @Check(step = 1, name = "a read object is checked once, unless it is written anyway")
  void checksReadObjectOnce() throws Exception {
    RegistrationKind.assertCommitLists(dataSource, List.of(READ, READ), READ);
    RegistrationKind.assertCommitLists(dataSource, List.of(READ, DIRTY), DIRTY);
    RegistrationKind.assertCommitLists(dataSource, List.of(DIRTY, READ), DIRTY);
  }

  @Check(step = 1, name = "an invalid registration is rejected")
  void rejectsInvalidRegistration() {
    assertRejected(createAda(), List.of(REMOVED), DIRTY);
    assertRejected(mary, List.of(NEW, REMOVED), DIRTY);
    for (RegistrationKind earlier : List.of(DIRTY, REMOVED, READ)) {
      assertRejected(createAda(), List.of(earlier), NEW);
    }
  }

  @Check(step = 2, name = "work that is committed is not written again")
  void clearsRegistrationsAfterCommit() throws Exception {
    List<DomainObject> objects =
        List.of(mary, createAda(), SampleRows.createAlan(), SampleRows.createGrace());
    unit.registerNew(objects.get(0));
    unit.registerDirty(objects.get(1));
    unit.registerRemoved(objects.get(2));
    unit.registerRead(objects.get(3));
    unit.commit();
    written.clear();

    unit.commit();
    objects.forEach(object -> assertListed(object, "has been committed already"));

    unit.registerDirty(mary);
    unit.commit();
    assertListed(mary, "was inserted by an earlier commit, and has changed since", DIRTY);
  }

  @Check(step = 2, name = "work that could not be written is kept for a retry")
  void keepsRegistrationsAfterFailedCommit() throws Exception {
    List<Throwable> failures = new ArrayList<>(TestConnections.createFailuresOfEachType());
    failures.add(new LostUpdateException("person", 131));
    for (Throwable failure : failures) {
      ChangeWriter failsOnce = mock();
      doThrow(failure)
          .doAnswer(call -> written.add(call.getArgument(0)))
          .when(failsOnce)
          .write(any());
      written.clear();
      unit = new UnitOfWork(dataSource, failsOnce);
      Map<RegistrationKind, Person> people =
          Map.of(NEW, mary, DIRTY, createAda(), REMOVED, createAlan(), READ, createGrace());
      people.forEach((kind, person) -> kind.apply(unit, person));
      assertThat(catchThrowable(unit::commit))
          .withFailMessage(
              "The writer threw %s, and the caller of commit() did not get that exception.",
              ExceptionFormatter.formatException(failure))
          .isSameAs(failure);
      assertThat(List.of(unit.find().person(mary.getId()), unit.find().person(153)))
          .as("The new and the removed person, found by id after the commit threw %s", failure)
          .containsExactly(Optional.of(mary), Optional.empty());
      unit.commit();
      for (RegistrationKind kind : RegistrationKind.values()) {
        assertListed(
            people.get(kind),
            "is %s, and the first commit threw %s"
                .formatted(kind, failure.getClass().getSimpleName()),
            kind);
      }
    }
  }

  @Check(step = 2, name = "the finders return new objects and omit removed ones")
  void findersReflectRegistrations() throws SQLException {
    unit.registerNew(mary);
    assertThat(unit.find().person(mary.getId()))
        .withFailMessage("The request has just created Mary, and cannot find her by id.")
        .containsSame(mary);

    for (Person person : List.of(mary, unit.find().people().getFirst())) {
      unit.registerRemoved(person);
      assertThat(unit.find().person(person.getId()))
          .withFailMessage("The request has removed %s, and still finds her.", person.getName())
          .isEmpty();
    }
  }

  @Check(step = 2, name = "what is only found is not written")
  void doesNotWriteUnregisteredObjects() throws Exception {
    List<DomainObject> found = new ArrayList<>(unit.find().person(131).stream().toList());
    found.addAll(unit.find().peopleOnCall());
    found.addAll(unit.find().people());
    found.addAll(unit.find().addressesOf(131));

    unit.commit();

    found.forEach(object -> assertListed(object, "was found and never registered"));
  }

  @Check(
      step = 2,
      name = "the finders omit a removed object of either type, whatever its earlier registration")
  void findersOmitEveryRemovedObject() throws SQLException {
    for (RegistrationKind earlier : List.of(DIRTY, READ, REMOVED)) {
      unit = new UnitOfWork(dataSource, written::add);
      RegistrationKind.applyAll(unit, createGrace(), List.of(earlier, REMOVED));
      RegistrationKind.applyAll(unit, createAdasHome(), List.of(earlier, REMOVED));
      assertThat(List.of(unit.find().peopleOnCall(), unit.find().addressesOf(131)).toString())
          .as(
              "The people on call and Ada's addresses, after person 142 and address 131 were registered as %s, then removed",
              earlier)
          .isEqualTo("[[person 131], [address 172]]");
    }
  }

  @Check(step = 2, name = "a rejected registration does not change what the finders return")
  void rejectedRegistrationDoesNotAffectFinders() throws SQLException {
    for (DomainObject object : List.of(createAda(), createAdasHome(), mary)) {
      for (RegistrationKind earlier : List.of(DIRTY, READ, REMOVED)) {
        assertFindersUnaffected(object, List.of(earlier), NEW);
      }
      assertFindersUnaffected(object, List.of(REMOVED), DIRTY);
    }
    assertFindersUnaffected(mary, List.of(NEW), NEW);
    assertFindersUnaffected(mary, List.of(NEW, REMOVED), NEW);
    assertFindersUnaffected(mary, List.of(NEW, REMOVED), DIRTY);
  }

  /** Compares two units with the same registrations, of which one also gets {@code rejected}. */
  private void assertFindersUnaffected(
      DomainObject object, List<RegistrationKind> earlier, RegistrationKind rejected)
      throws SQLException {
    UnitOfWork expectedUnit = new UnitOfWork(dataSource, written::add);
    UnitOfWork actualUnit = new UnitOfWork(dataSource, written::add);
    RegistrationKind.applyAll(expectedUnit, object, earlier);
    RegistrationKind.applyAll(actualUnit, object, earlier);
    catchThrowable(() -> rejected.apply(actualUnit, object));
    List<String> expected = describeFoundObjects(expectedUnit, object);
    List<String> actual = describeFoundObjects(actualUnit, object);
    assertThat(actual)
        .withFailMessage(
            "The object for %s was registered as %s, then %s. The last call must have no effect, but the finders return %s instead of %s.",
            object, RegistrationKind.formatSequence(earlier), rejected, actual, expected)
        .isEqualTo(expected);
  }

  private static List<String> describeFoundObjects(UnitOfWork unit, DomainObject registered)
      throws SQLException {
    List<DomainObject> found = new ArrayList<>(unit.find().addressesOf(131));
    unit.find().person(registered.getId()).ifPresent(found::add);
    return found.stream()
        .map(object -> object + (object == registered ? " (the registered object)" : ""))
        .toList();
  }

  private void assertListed(DomainObject object, String history, RegistrationKind... expected) {
    List<RegistrationKind> lists = RegistrationKind.findListsContaining(object, written);
    assertThat(lists)
        .withFailMessage(
            "The object for %s %s. The commit should %s, but it would %s.",
            object,
            history,
            RegistrationKind.describeEffects(List.of(expected)),
            RegistrationKind.describeEffects(lists))
        .containsExactly(expected);
  }

  private void assertRejected(
      Person person, List<RegistrationKind> earlier, RegistrationKind next) {
    UnitOfWork newUnit = new UnitOfWork(dataSource, written::add);
    RegistrationKind.applyAll(newUnit, person, earlier);

    Throwable thrown = catchThrowable(() -> next.apply(newUnit, person));

    assertThat(thrown)
        .withFailMessage(
            "A script with a bug registered a person as %s, then %s. The last call must throw an IllegalStateException, but the script got %s.",
            RegistrationKind.formatSequence(earlier),
            next,
            ExceptionFormatter.formatException(thrown))
        .isInstanceOf(IllegalStateException.class);
  }
}
