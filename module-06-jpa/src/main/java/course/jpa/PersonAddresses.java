package course.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.springframework.transaction.annotation.Transactional;

/**
 * Adds and removes addresses. A person may have at most three, and may not lose the last one.
 *
 * <p>These rules hold for concurrent calls on any number of servers. Of two concurrent calls for
 * one person, one may fail with a conflict or a deadlock, and then stores nothing. Calls for
 * different people do not affect each other.
 *
 * <p>A person and their addresses are one aggregate. A call that returns true increments the
 * person's version by the time of the commit, and a call that returns false changes no row. Each
 * method joins the caller's transaction, if there is one, and propagates a database failure. It
 * throws {@code EntityNotFoundException} if there is no person with the given id.
 */
public class PersonAddresses {
  private static final int MAX_ADDRESSES = 3;

  private final EntityManager entityManager;

  public PersonAddresses(EntityManager entityManager) {
    this.entityManager = entityManager;
  }

  /**
   * Adds an address with a label that the person does not use yet.
   *
   * @return false if the person already has three addresses
   */
  @Transactional
  public boolean add(long personId, String label, String street) {
    // TODO 6.5
    List<Address> addresses = findAddresses(personId);
    Person person = getPerson(personId);
    if (addresses.size() >= MAX_ADDRESSES) {
      return false;
    }
    entityManager.lock(person, LockModeType.OPTIMISTIC);
    entityManager.persist(new Address(personId, label, street));
    return true;
  }

  /**
   * Removes the address with {@code label}.
   *
   * @return false if the person has no address with that label, or has no other address
   */
  @Transactional
  public boolean remove(long personId, String label) {
    // TODO 6.5
    List<Address> addresses = findAddresses(personId);
    Person person = getPerson(personId);
    Optional<Address> match =
        addresses.stream().filter(address -> address.getLabel().equals(label)).findFirst();
    if (match.isEmpty() || addresses.size() == 1) {
      return false;
    }
    entityManager.lock(person, LockModeType.OPTIMISTIC);
    entityManager.remove(match.get());
    return true;
  }

  private Person getPerson(long personId) {
    Person person = entityManager.find(Person.class, personId);
    if (person == null) {
      throw new EntityNotFoundException("There is no person " + personId + ".");
    }
    return person;
  }

  private List<Address> findAddresses(long personId) {
    return entityManager
        .createQuery("select a from Address a where a.personId = :personId", Address.class)
        .setParameter("personId", personId)
        .getResultList();
  }
}
