package course.optimistic;

import static course.optimistic.Field.FIRST_NAME;
import static course.optimistic.Field.LAST_NAME;
import static course.optimistic.Field.PHONE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import lockstep.checks.Check;
import lockstep.checks.Exercise;

@Exercise
class ThreeWayMergeTest {
  private static final Details ORIGINAL = new Details("Ada", "Lovelace", "555-0101");

  @Check(step = 1, name = "changes to different fields are both kept")
  void keepsChangesToDifferentFields() {
    assertMerged(
        createDetails("King", "555-0101"),
        createDetails("Lovelace", "555-0199"),
        createDetails("King", "555-0199"));
    assertMerged(
        createDetails("Lovelace", "555-0199"),
        createDetails("King", "555-0101"),
        createDetails("King", "555-0199"));
    assertMerged(
        ORIGINAL.with(FIRST_NAME, "Augusta"),
        createDetails("King", "555-0199"),
        new Details("Augusta", "King", "555-0199"));
  }

  @Check(step = 1, name = "a side that changed nothing undoes nothing")
  void unchangedSideRevertsNothing() {
    Details changed = new Details("Augusta", "King", "555-0199");

    assertMerged(changed, ORIGINAL, changed);
    assertMerged(ORIGINAL, changed, changed);
  }

  @Check(step = 1, name = "emptying a field is a change")
  void treatsEmptiedFieldAsChange() {
    assertMerged(
        createDetails("King", "555-0101"),
        createDetails("Lovelace", ""),
        createDetails("King", ""));
    assertMerged(
        createDetails("Lovelace", ""),
        createDetails("King", "555-0101"),
        createDetails("King", ""));
  }

  @Check(
      step = 1,
      name = "a field that both changed holds the submitted value, and the rest is merged")
  void prefersSubmittedValueWhenBothChanged() {
    assertMerged(
        createDetails("King", "555-0199"),
        createDetails("Byron", "555-0101"),
        createDetails("Byron", "555-0199"));
  }

  @Check(step = 2, name = "a field that only one side changed is not a conflict")
  void oneSidedChangeIsNoConflict() {
    assertConflicts(createDetails("King", "555-0101"), createDetails("Lovelace", "555-0199"));
    assertConflicts(ORIGINAL, ORIGINAL);
  }

  @Check(step = 2, name = "the same change on both sides is not a conflict")
  void identicalChangeIsNoConflict() {
    assertConflicts(createDetails("King", "555-0101"), createDetails("King", "555-0101"));
  }

  @Check(step = 2, name = "every field that the two sides changed differently is a conflict")
  void reportsEveryConflictingField() {
    assertConflicts(
        createDetails("King", "555-0199"), createDetails("Byron", "555-0101"), LAST_NAME);
    assertConflicts(
        new Details("Augusta", "King", ""),
        new Details("A.", "King", "555-0199"),
        FIRST_NAME,
        PHONE);
  }

  private static Details createDetails(String lastName, String phone) {
    return new Details("Ada", lastName, phone);
  }

  static void assertMerged(Details stored, Details submitted, Details expected) {
    Details merged = mergeCopies(stored, submitted).merged();
    assertThat(merged)
        .withFailMessage(
            "Somebody's change is lost.\n%s\nMerged:    %s\nExpected:  %s",
            formatInputs(stored, submitted), merged, expected)
        .isEqualTo(expected);
  }

  private static void assertConflicts(Details stored, Details submitted, Field... expected) {
    Set<Field> conflicts = new TreeSet<>(mergeCopies(stored, submitted).clashes());
    assertThat(conflicts)
        .withFailMessage(
            "The user is asked about %s, but the two sides conflict in %s.\n%s",
            formatLabels(conflicts),
            formatLabels(List.of(expected)),
            formatInputs(stored, submitted))
        .containsExactly(expected);
  }

  private static String formatLabels(Collection<Field> fields) {
    return fields.isEmpty()
        ? "no field"
        : fields.stream().map(Field::label).collect(joining(" and "));
  }

  private static Merge mergeCopies(Details stored, Details submitted) {
    return ThreeWayMerge.of(copyStrings(ORIGINAL), copyStrings(stored), copyStrings(submitted));
  }

  /** Creates new String instances, as a form or a database does, so that {@code ==} fails. */
  private static Details copyStrings(Details details) {
    return Details.from(field -> new String(details.get(field)));
  }

  private static String formatInputs(Details stored, Details submitted) {
    return "Original:  %s\nStored:    %s\nSubmitted: %s".formatted(ORIGINAL, stored, submitted);
  }
}
