package course.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityNotFoundException;
import java.util.List;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** Moves people to another department. */
public class DepartmentMoves {
  private final EntityManager entityManager;
  private final TransactionTemplate transactions;

  public DepartmentMoves(EntityManager entityManager, TransactionTemplate transactions) {
    this.entityManager = entityManager;
    this.transactions = transactions;
  }

  /**
   * <b>Step 1.</b> Moves each person in the order of {@code personIds}, each in a transaction of
   * its own. The first failure is propagated: the earlier moves stay stored, and the later ones are
   * not attempted. The caller has no open transaction.
   */
  public void moveAll(List<Long> personIds, String department) {
    for (long personId : personIds) {
      // A call on this object skips the proxy, so the annotation of move has no effect here.
      transactions.executeWithoutResult(status -> move(personId, department));
    }
  }

  /**
   * Moves one person, in the caller's transaction if there is one.
   *
   * @throws EntityNotFoundException if there is no person with that id
   */
  @Transactional
  public void move(long personId, String department) {
    Person person = entityManager.find(Person.class, personId);
    if (person == null) {
      throw new EntityNotFoundException("There is no person " + personId + ".");
    }
    person.setDepartment(department);
  }
}
