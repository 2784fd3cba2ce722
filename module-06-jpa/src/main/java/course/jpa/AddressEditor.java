package course.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityNotFoundException;
import java.util.List;
import org.springframework.transaction.annotation.Transactional;

/**
 * Edits single addresses. Each method joins the caller's transaction, if there is one. The caller's
 * other entities stay managed, and its transaction can still commit after the method has returned.
 *
 * <p>If another user changes or deletes the address after a method has loaded it, Hibernate reports
 * a conflict. That exception and every database failure are propagated, and nothing is stored.
 */
public class AddressEditor {
  private final EntityManager entityManager;

  public AddressEditor(EntityManager entityManager) {
    this.entityManager = entityManager;
  }

  /**
   * <b>Step 1.</b> Sets the street of an address, unless another address of the same person has
   * that street. A rejected call changes no value and no version. This rule only catches typing
   * errors, so it need not hold against a concurrent edit of the other address.
   *
   * @return false if the street is rejected
   * @throws EntityNotFoundException if there is no address with that id
   */
  @Transactional
  public boolean changeStreet(long addressId, String street) {
    Address address = entityManager.find(Address.class, addressId);
    if (address == null) {
      throw new EntityNotFoundException("There is no address " + addressId + ".");
    }
    // TODO 6.4
    address.setStreet(street);
    if (isUsedByOtherAddress(address, street)) {
      return false;
    }
    entityManager.merge(address);
    return true;
  }

  /**
   * <b>Step 2.</b> Records that a person has moved: deletes their address with {@code label}, and
   * adds one with the same label, the given street and a new id. Both changes are stored or neither
   * is. Afterwards, the caller's transaction finds the new address and not the old one.
   *
   * @return the id of the new address
   * @throws EntityNotFoundException if the person has no address with that label
   */
  @Transactional
  public long replace(long personId, String label, String street) {
    // TODO 6.4
    entityManager.remove(getByLabel(personId, label));
    Address replacement = new Address(personId, label, street);
    entityManager.persist(replacement);
    return replacement.getId();
  }

  private boolean isUsedByOtherAddress(Address address, String street) {
    return findAddresses(address.getPersonId()).stream()
        .anyMatch(other -> other.getId() != address.getId() && other.getStreet().equals(street));
  }

  private Address getByLabel(long personId, String label) {
    return findAddresses(personId).stream()
        .filter(address -> address.getLabel().equals(label))
        .findFirst()
        .orElseThrow(
            () ->
                new EntityNotFoundException(
                    "Person " + personId + " has no address " + label + "."));
  }

  private List<Address> findAddresses(long personId) {
    return entityManager
        .createQuery("select a from Address a where a.personId = :personId", Address.class)
        .setParameter("personId", personId)
        .getResultList();
  }
}
