package course.unitofwork;

import java.sql.SQLException;
import java.util.Optional;

/**
 * Changes addresses under a Coarse-Grained Lock: to the user, a person and their addresses are one
 * aggregate, so the person's version covers all of it. It is the only version that a form submits.
 *
 * <p>A change to an address therefore increments its person's version, and is rejected if the
 * person has been deleted or is not at the version that the user saw. The {@link
 * LostUpdateException} may come from the method or from the commit. A call that changes nothing
 * increments no version, and need not be rejected. Any other failure is propagated. After a method
 * throws, the caller discards the unit, so the method need not undo its registrations.
 *
 * <p>The methods register their changes with the unit, and the caller commits it. A unit makes at
 * most one call for each label of a person.
 */
public final class AddressBook {
  private final UnitOfWork unit;
  private final Ids ids;

  public AddressBook(UnitOfWork unit, Ids ids) {
    this.unit = unit;
    this.ids = ids;
  }

  /**
   * Sets the street of the person's address with {@code label}, or adds that address if there is
   * none.
   */
  public void put(Seen person, String label, String street)
      throws SQLException, LostUpdateException {
    Optional<Address> address = findAddress(person, label);
    if (address.isEmpty()) {
      registerPersonDirty(person);
      unit.registerNew(new Address(ids.next(), person.id(), label, street));
    } else if (!address.get().getStreet().equals(street)) {
      registerPersonDirty(person);
      address.get().setStreet(street);
      unit.registerDirty(address.get());
    }
  }

  /** Removes the person's address with {@code label}, if there is one. */
  public void remove(Seen person, String label) throws SQLException, LostUpdateException {
    Optional<Address> address = findAddress(person, label);
    if (address.isPresent()) {
      registerPersonDirty(person);
      unit.registerRemoved(address.get());
    }
  }

  // None of the person's values has changed, but the update checks and increments the version.
  private void registerPersonDirty(Seen person) throws SQLException, LostUpdateException {
    unit.registerDirty(person.load(unit.find()));
  }

  private Optional<Address> findAddress(Seen person, String label) throws SQLException {
    return unit.find().addressesOf(person.id()).stream()
        .filter(address -> address.getLabel().equals(label))
        .findFirst();
  }
}
