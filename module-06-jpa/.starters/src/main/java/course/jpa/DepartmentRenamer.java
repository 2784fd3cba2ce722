package course.jpa;

import jakarta.persistence.EntityManager;
import org.springframework.transaction.annotation.Transactional;

/** Renames a department, which can have thousands of people. */
public class DepartmentRenamer {
  private final EntityManager entityManager;

  public DepartmentRenamer(EntityManager entityManager) {
    this.entityManager = entityManager;
  }

  /**
   * Sets the department of everyone in {@code oldName} to {@code newName}. It runs at most five SQL
   * statements, however many people there are, and joins the caller's transaction, if there is one.
   * A database failure is propagated.
   *
   * <p><b>Step 1.</b> The version of each of these people is incremented, and no other version is.
   * So a concurrent edit cannot restore the old name, and the rename does not undo that edit.
   *
   * <p><b>Step 2.</b> The caller may already have loaded entities in its transaction. What it
   * changed before this call is kept, for every type of entity. Afterwards, {@code find} and
   * queries return the new name, and the caller can edit what they return. The objects that it
   * loaded before the call may be detached.
   *
   * @return the number of people who were in {@code oldName}
   */
  @Transactional
  public int rename(String oldName, String newName) {
    // TODO 6.3
    return entityManager
        .createQuery("update Person p set p.department = :newName where p.department = :oldName")
        .setParameter("newName", newName)
        .setParameter("oldName", oldName)
        .executeUpdate();
  }
}
