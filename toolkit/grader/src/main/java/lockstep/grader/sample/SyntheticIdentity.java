package lockstep.grader.sample;

import java.time.LocalDateTime;
import java.util.List;

/**
 * A generated id, name and submission time. As in a large class, two students share a name.
 *
 * @param hasTermFeatures whether the class has groups and repeated attempts
 */
record SyntheticIdentity(int index, boolean hasTermFeatures) {
  static final int GROUP_PERIOD = 20;

  private static final int GROUP_SIZE = 3;
  private static final List<String> FIRST_NAMES =
      List.of(
          "Ada",
          "José",
          "Maja",
          "Linh",
          "Zoë",
          "Idris",
          "Mary Ann",
          "Tomás",
          "Noor",
          "Kenji",
          "Inès");
  private static final List<String> LAST_NAMES =
      List.of(
          "Okafor",
          "García-López",
          "Lind",
          "Nguyen",
          "O'Neill",
          "van der Berg",
          "=Sum",
          "Müller",
          "Ibsen",
          "Haddad",
          "Sato",
          "Brontë",
          "Park");

  private static final int NAME_COUNT = FIRST_NAMES.size() * LAST_NAMES.size();

  /** Returns whether another student in a class of {@code studentCount} has the same name. */
  boolean hasSharedName(int studentCount) {
    return studentCount > NAME_COUNT && (index == 0 || index == NAME_COUNT);
  }

  /** Returns the name of the student's group, or an empty string. */
  String getGroup() {
    return hasTermFeatures && index % GROUP_PERIOD >= GROUP_PERIOD - GROUP_SIZE
        ? "Team " + (index / GROUP_PERIOD + 1)
        : "";
  }

  /** Returns the index of the student who uploads this student's files. */
  int getSubmitterIndex() {
    return getGroup().isEmpty() ? index : index - index % GROUP_PERIOD + GROUP_PERIOD - GROUP_SIZE;
  }

  /** Returns the name under which the download contains the student's files. */
  String getSubmissionName() {
    return getGroup().isEmpty() ? getFullName() : getGroup();
  }

  boolean isLate() {
    return getSubmitterIndex() % 9 == 4 || getSubmitterIndex() % 40 == 17;
  }

  LocalDateTime getSubmissionTime() {
    return SampleClass.DUE_TIME.plusHours(isLate() ? 27 : -2);
  }

  boolean hasEarlierAttempt() {
    return hasTermFeatures && index % 7 == 3;
  }

  String getId() {
    return String.valueOf(48_000 + index);
  }

  String getFirstName() {
    String name = FIRST_NAMES.get(index % FIRST_NAMES.size());
    return index <= NAME_COUNT
        ? name
        : name + " " + Character.toString('A' + index / NAME_COUNT % 26) + ".";
  }

  String getLastName() {
    return LAST_NAMES.get(index % LAST_NAMES.size());
  }

  String getFullName() {
    return getFirstName() + " " + getLastName();
  }
}
