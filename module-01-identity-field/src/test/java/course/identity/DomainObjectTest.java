package course.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lockstep.checks.Check;
import lockstep.checks.Exercise;

@Exercise
class DomainObjectTest {
  private static final List<Long> BOUNDARY_IDS =
      List.of(0L, -1L, 1L, Long.MIN_VALUE, Long.MAX_VALUE - 1, Long.MAX_VALUE);

  private static class Person extends DomainObject {}

  private static final class Guest extends Person {}

  private static final class Address extends DomainObject {}

  private static final class Aa extends DomainObject {}

  private static final class BB extends DomainObject {}

  private static final class Billing {
    private static final class Address extends DomainObject {}
  }

  @Check(step = 1, name = "a person is not an address that happens to have the same id")
  void objectsOfDifferentClassesAreNotEqual() {
    Person person = withId(new Person(), 1000);
    Address address = withId(new Address(), 1000);

    assertThat(person.equals(address))
        .withFailMessage(
            "Person 1000 and address 1000 count as one object. A set of objects to save that"
                + " contains the person would not accept the address.")
        .isFalse();
    assertThat(address.equals(withId(new Billing.Address(), 1000)))
        .withFailMessage(
            "Two classes have the simple name Address, and their objects with the id 1000 count as one.")
        .isFalse();
  }

  @Check(step = 1, name = "an object of a subclass is not equal, in either direction")
  void subclassInstanceIsNotEqual() {
    Person person = withId(new Person(), 1000);
    Guest guest = withId(new Guest(), 1000);

    assertThat(person.equals(guest) || guest.equals(person))
        .withFailMessage(
            "Guest extends Person, but has a table of its own. Guest 1000 and person 1000 are two"
                + " rows, and count as one.")
        .isFalse();
  }

  @Check(step = 1, name = "two copies of one row are equal")
  void objectsWithSameIdAreEqual() {
    Person first = withId(new Person(), 1000);
    Person second = withId(new Person(), 1000);

    assertThat(second.id())
        .withFailMessage("Person 1000 was loaded, but id() is %s.", second.id())
        .isEqualTo(1000L);
    assertThat(first.equals(second))
        .withFailMessage("Person 1000 was loaded twice, and the copies count as two people.")
        .isTrue();
    assertThat(toHashSet(first, second))
        .withFailMessage(
            "Two copies of person 1000 are equal, but a HashSet holds both: their hash codes"
                + " differ.")
        .hasSize(1);
  }

  @Check(step = 1, name = "a person is equal to no other person, and to nothing else")
  void objectsWithDifferentIdsAreNotEqual() {
    Person person = withId(new Person(), 1000);

    for (long id : new long[] {1001, 1000 + (1L << 32), 1001 + (1L << 32)}) {
      assertThat(person.equals(withId(new Person(), id)))
          .withFailMessage("Person 1000 and person %d count as one person.", id)
          .isFalse();
    }
    assertThat(person.equals(null) || person.equals(1000L))
        .withFailMessage("Person 1000 counts as equal to null, or to the number 1000.")
        .isFalse();
  }

  @Check(step = 1, name = "every long is an id like any other")
  void comparesBoundaryIds() {
    for (long id : BOUNDARY_IDS) {
      for (long otherId : BOUNDARY_IDS) {
        int size = toHashSet(withId(new Person(), id), withId(new Person(), otherId)).size();
        assertThat(size)
            .withFailMessage(
                "Person %d and person %d count as %s.",
                id, otherId, size == 1 ? "one person" : "two people")
            .isEqualTo(id == otherId ? 1 : 2);
      }
    }
  }

  @Check(step = 1, name = "an object keeps its first id")
  void rejectsSecondId() {
    Person person = withId(new Person(), 1000);

    assertThat(catchThrowable(() -> person.assignId(2000)))
        .withFailMessage(
            "Person 1000 was given the id 2000. That must be an IllegalStateException.")
        .isInstanceOf(IllegalStateException.class);
    assertThat(person.id())
        .withFailMessage("Person 1000 now has the id %s.", person.id())
        .isEqualTo(1000L);
  }

  @Check(step = 1, name = "any first id is final, even if the second id is the same")
  void rejectsRepeatedId() {
    for (long id : BOUNDARY_IDS) {
      Person person = withId(new Person(), id);

      assertThat(catchThrowable(() -> person.assignId(id)))
          .withFailMessage(
              "Person %d was given the same id again. That must be an IllegalStateException.", id)
          .isInstanceOf(IllegalStateException.class);
      assertThat(person.id())
          .withFailMessage("Person %d has the id %s.", id, person.id())
          .isEqualTo(id);
    }
    assertThat(new Person().id()).withFailMessage("The id of a new person must be null.").isNull();
  }

  @Check(step = 1, name = "classes differ even if their names are missing or have one hash code")
  void comparesClassesByIdentity() {
    assertThat(withId(new Aa(), 1000).equals(withId(new BB(), 1000)))
        .withFailMessage(
            "The classes Aa and BB differ, but their objects with the id 1000 count as one.")
        .isFalse();
    assertThat(withId(new Person() {}, 1000).equals(withId(new Person() {}, 1000)))
        .withFailMessage(
            "Two anonymous classes differ, but their objects with the id 1000 count as one.")
        .isFalse();
  }

  @Check(step = 2, name = "two people who are not saved yet are two people")
  void unsavedObjectsAreNotEqual() {
    assertThat(new Person().equals(new Person()))
        .withFailMessage(
            "Two new people count as one, so a list of objects to save would remove the wrong one.")
        .isFalse();
    assertThat(toHashSet(new Person(), new Person()))
        .withFailMessage(
            "Two new people were added to a set of objects to save, and only one is in it. The"
                + " other would never reach the database.")
        .hasSize(2);
  }

  @Check(step = 2, name = "an unsaved person is equal to itself, and to no saved person")
  void unsavedObjectEqualsOnlyItself() {
    Person unsaved = new Person();

    assertThat(unsaved.equals(unsaved))
        .withFailMessage("A new person is not equal to itself, so no list can find or remove it.")
        .isTrue();
    for (long id : BOUNDARY_IDS) {
      Person saved = withId(new Person(), id);
      assertThat(unsaved.equals(saved) || saved.equals(unsaved))
          .withFailMessage("A new person counts as the person who is stored with the id %d.", id)
          .isFalse();
    }
    assertThat(unsaved.equals(null) || unsaved.equals(new Address()))
        .withFailMessage("A new person counts as equal to null, or to a new address.")
        .isFalse();
  }

  @Check(step = 2, name = "a person who is saved while in a set is still found there")
  void hashCodeIsStableAcrossIdAssignment() {
    Person person = new Person();
    Set<DomainObject> people = toHashSet(person);

    person.assignId(1000);

    assertThat(people.contains(person))
        .withFailMessage(
            "A new person was added to a HashSet and then saved. Now the set cannot find her.")
        .isTrue();
    assertThat(people.contains(withId(new Person(), 1000)))
        .withFailMessage(
            "A new person was added to a HashSet and saved with the id 1000. Loaded again, she is"
                + " not found in that set.")
        .isTrue();
  }

  private static <T extends DomainObject> T withId(T object, long id) {
    object.assignId(id);
    return object;
  }

  private static Set<DomainObject> toHashSet(DomainObject... objects) {
    return new HashSet<>(List.of(objects));
  }
}
