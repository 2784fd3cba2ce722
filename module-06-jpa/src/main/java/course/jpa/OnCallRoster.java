package course.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityNotFoundException;
import org.springframework.transaction.annotation.Transactional;

/** Keeps the directory and the pager in agreement about who is on call. */
public class OnCallRoster {
  private final EntityManager entityManager;

  public OnCallRoster(EntityManager entityManager) {
    this.entityManager = entityManager;
  }

  /**
   * <b>Step 2.</b> Takes one person off call, puts another on call, and redirects the pager to the
   * second, once. If the method throws any exception, neither change is stored, and no other user
   * sees them in between. A redirect cannot be undone, so it happens only after the database has
   * accepted both updates. The caller has no open transaction.
   *
   * @throws PagerException if {@code pager} throws it. Every other failure is propagated too.
   * @throws EntityNotFoundException if one of the people does not exist
   */
  @Transactional
  public void handOver(long fromId, long toId, Pager pager) throws PagerException {
    // TODO 6.7
    getPerson(fromId).setOnCall(false);
    getPerson(toId).setOnCall(true);
    entityManager.flush();
    pager.redirectTo(toId);
  }

  private Person getPerson(long personId) {
    Person person = entityManager.find(Person.class, personId);
    if (person == null) {
      throw new EntityNotFoundException("There is no person " + personId + ".");
    }
    return person;
  }
}
