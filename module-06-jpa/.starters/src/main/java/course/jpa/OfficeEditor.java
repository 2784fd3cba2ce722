package course.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.EntityTransaction;
import jakarta.persistence.OptimisticLockException;
import java.util.function.Consumer;

/** Edits offices with JPA alone, without Spring. All requests share one instance. */
public final class OfficeEditor {
  private final EntityManagerFactory factory;

  public OfficeEditor(EntityManagerFactory factory) {
    this.factory = factory;
  }

  /**
   * Loads an office, calls {@code change} once, and stores the result, in one transaction. It holds
   * no lock while {@code change} runs, and it always closes its {@code EntityManager}.
   *
   * <p><b>Step 2.</b> A conflict is returned as false. Any other exception, from the database or
   * from {@code change}, is propagated. In both cases nothing is stored.
   *
   * @return true if the change is stored, or false if another user changed or deleted the office
   *     after this method had loaded it
   * @throws EntityNotFoundException if there is no office with that id
   */
  public boolean edit(long id, Consumer<Office> change) {
    try (EntityManager entityManager = factory.createEntityManager()) {
      EntityTransaction transaction = entityManager.getTransaction();
      transaction.begin();
      try {
        Office office = entityManager.find(Office.class, id);
        if (office == null) {
          throw new EntityNotFoundException("There is no office " + id + ".");
        }
        change.accept(office);
        transaction.commit();
        return true;
      } catch (OptimisticLockException conflict) {
        // TODO 6.1
        return false;
      } finally {
        if (transaction.isActive()) {
          transaction.rollback();
        }
      }
    }
  }
}
