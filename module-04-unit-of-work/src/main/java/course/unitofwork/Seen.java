package course.unitofwork;

import java.sql.SQLException;

/** A versioned reference to a person: the id and the version that a form submitted. */
public record Seen(long id, long version) {
  /**
   * Loads the person and sets the object's version to {@code version}, so that a write is rejected
   * if the row has changed since the form was rendered.
   *
   * @throws LostUpdateException if the person has been deleted
   */
  public Person load(Finder finder) throws SQLException, LostUpdateException {
    Person person = finder.person(id).orElseThrow(() -> new LostUpdateException("person", id));
    person.setVersion(version);
    return person;
  }
}
