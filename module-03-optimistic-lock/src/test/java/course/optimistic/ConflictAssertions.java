package course.optimistic;

import static org.assertj.core.api.Assertions.assertThat;

/** Assertions about the version of a copy and the cause that a conflict reports. */
final class ConflictAssertions {
  private ConflictAssertions() {}

  static void assertVersion(PersonRDG copy, long version, String context) {
    assertThat(copy.getVersion())
        .withFailMessage(
            "%s, the copy has version %d, but its data is from version %d.",
            context, copy.getVersion(), version)
        .isEqualTo(version);
  }

  static void assertLastChangedBy(TestUser lastWriter, LostUpdateException conflict) {
    assertThat(conflict.lastChange())
        .withFailMessage(
            "The row was changed by %s, but the rejected user is told: %s",
            lastWriter.stamp(), conflict.getMessage())
        .contains(lastWriter.stamp());
  }

  static void assertReportsDeletion(LostUpdateException conflict) {
    assertThat(conflict.rowIsGone())
        .withFailMessage(
            "The row was deleted, but the rejected user is told: %s", conflict.getMessage())
        .isTrue();
  }
}
