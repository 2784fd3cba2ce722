package course.jpa;

import jakarta.persistence.EntityManager;
import org.springframework.transaction.annotation.Transactional;

/**
 * Handles the edit form of a person. The form was rendered by an earlier request, and it submits
 * the version that the user saw. Each method joins the caller's transaction, if there is one.
 *
 * <p>It is a conflict if the person has been deleted, or if the stored version differs from the
 * submitted one, also when that happens while a method runs. The method then stores nothing, and
 * throws JPA's {@code OptimisticLockException} or Spring's {@code
 * OptimisticLockingFailureException}. Any other failure is propagated as it is.
 */
public class PersonEditor {
  private final EntityManager entityManager;

  public PersonEditor(EntityManager entityManager) {
    this.entityManager = entityManager;
  }

  /**
   * <b>Step 1.</b> Stores the name and the department of {@code form}, unless there is a conflict.
   * Whether the person is on call is not in the form, and keeps its stored value.
   *
   * @return the version that the row has after this save, for the user's next form
   */
  @Transactional
  public long save(PersonForm form) {
    // TODO 6.2
    Person person = entityManager.find(Person.class, form.id());
    person.setVersion(form.version());
    person.setName(form.name());
    person.setDepartment(form.department());
    return person.getVersion();
  }

  /** <b>Step 2.</b> Deletes a person who has no addresses, unless there is a conflict. */
  @Transactional
  public void delete(long id, long version) {
    // TODO 6.2
    Person person = entityManager.find(Person.class, id);
    if (person != null) {
      person.setVersion(version);
      entityManager.remove(person);
    }
  }
}
