package course.pessimistic.people;

/** An entry in the directory. It has no version, because a lock excludes other writers. */
public record Person(long id, String firstName, String lastName) {
  public String fullName() {
    return firstName + " " + lastName;
  }
}
