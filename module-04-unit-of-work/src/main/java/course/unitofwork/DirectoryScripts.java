package course.unitofwork;

import java.sql.SQLException;
import java.util.Map;
import lockstep.support.Refusal;

/**
 * The directory's Transaction Scripts. Unlike {@link HandOver}, none of them opens a connection,
 * commits or catches an exception.
 */
record DirectoryScripts(UnitOfWork unit, Ids ids) {
  private static final int SC_UNPROCESSABLE_CONTENT = 422;

  /**
   * Adds a person. {@code streets} maps each label to the text of its form field, and an empty
   * field adds no address.
   */
  void addPerson(String name, Map<String, String> streets) throws SQLException {
    Person person = new Person(ids.next(), name);
    unit.registerNew(person);
    for (var entry : streets.entrySet()) {
      if (!entry.getValue().isEmpty()) {
        unit.registerNew(new Address(ids.next(), person.getId(), entry.getKey(), entry.getValue()));
      }
    }
  }

  void editPerson(Seen seen, String name, Map<String, String> streets)
      throws SQLException, LostUpdateException {
    Person person = seen.load(unit.find());
    if (!person.getName().equals(name)) {
      person.setName(name);
      unit.registerDirty(person);
    }
    AddressBook addresses = new AddressBook(unit, ids);
    for (var entry : streets.entrySet()) {
      if (entry.getValue().isEmpty()) {
        addresses.remove(seen, entry.getKey());
      } else {
        addresses.put(seen, entry.getKey(), entry.getValue());
      }
    }
  }

  void deletePerson(Seen seen) throws SQLException, LostUpdateException {
    Person person = seen.load(unit.find());
    requireOtherPersonOnCall(person);
    unit.find().addressesOf(person.getId()).forEach(unit::registerRemoved);
    unit.registerRemoved(person);
  }

  void goOnCall(Seen seen) throws SQLException, LostUpdateException {
    Person person = seen.load(unit.find());
    person.setOnCall(true);
    unit.registerDirty(person);
  }

  void goOffCall(Seen seen) throws SQLException, LostUpdateException {
    Person person = seen.load(unit.find());
    requireOtherPersonOnCall(person);
    person.setOnCall(false);
    unit.registerDirty(person);
  }

  private void requireOtherPersonOnCall(Person leavingPerson) throws SQLException {
    if (leavingPerson.isOnCall()) {
      Person otherOnCall =
          unit.find().peopleOnCall().stream()
              .filter(other -> other.getId() != leavingPerson.getId())
              .findFirst()
              .orElseThrow(
                  () ->
                      new Refusal(
                          SC_UNPROCESSABLE_CONTENT,
                          leavingPerson.getName() + " is the only person on call."));
      unit.registerRead(otherOnCall);
    }
  }
}
