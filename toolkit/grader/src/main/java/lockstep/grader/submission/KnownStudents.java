package lockstep.grader.submission;

import org.jspecify.annotations.Nullable;

/** The students of a gradebook, which settle file names that have more than one parse. */
public interface KnownStudents {
  /** The students of a run without a gradebook. */
  KnownStudents NONE = (id, name) -> false;

  /**
   * Returns whether a student has {@code id} in any id column.
   *
   * @param name the name that the student must also have; null for any name
   */
  boolean hasStudent(String id, @Nullable String name);
}
