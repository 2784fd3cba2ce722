package course.optimistic;

import static course.optimistic.Field.FIRST_NAME;
import static course.optimistic.Field.LAST_NAME;
import static course.optimistic.Field.PHONE;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.checks.Check;
import lockstep.checks.Exercise;

@Exercise
class ThreeWayMergeHiddenTest {
  @Check(step = 1, name = "a change of letter case is a change, in any field and on either side")
  void treatsCaseDifferenceAsChange() {
    Details upperCase = new Details("ADA", "Lovelace", "555-0101");
    Details lowerCase = new Details("Ada", "lovelace", "555-0101");
    Details expected = new Details("ADA", "lovelace", "555-0101");

    ThreeWayMergeTest.assertMerged(upperCase, lowerCase, expected);
    ThreeWayMergeTest.assertMerged(lowerCase, upperCase, expected);
  }

  @Check(step = 2, name = "any field of any person is merged by the same rule, also an empty one")
  void mergesEveryValueCombinationInEveryField() {
    // Original, stored, submitted, merged: the five ways for three values to agree or differ.
    String[][] cases = {
      {"", "", "", ""},
      {"", "x", "", "x"},
      {"", "", "y", "y"},
      {"", "x", "x", "x"},
      {"", "x", "y", "y"}
    };
    Details mary = PersonRow.MARY.details();

    for (Field field : Field.values()) {
      for (String[] values : cases) {
        Details original = mary.with(field, values[0]);
        Details stored = mary.with(field, values[1]);
        Details submitted = mary.with(field, values[2]);
        Set<Field> conflicts = values == cases[4] ? Set.of(field) : Set.of();

        assertMerge(original, stored, submitted, new Merge(mary.with(field, values[3]), conflicts));
      }
    }
  }

  @Check(step = 2, name = "each field is merged independently, whatever happens in the others")
  void mergesFieldsIndependently() {
    // Each triple differs only in ways that a lenient comparison ignores. "Aa" and "BB" have equal
    // hash codes.
    String[][] triples = {
      {"ab", "Ab", "aB"},
      {"a", "a ", " a"},
      {"", " ", "a"},
      {"a", "", " "},
      {"a", " ", ""},
      {"Aa", "BB", "C#"},
      {"1-2", "1 2", "12"}
    };
    // Indexes into a triple: the stored, the submitted and the merged value. The original is at 0.
    int[][] cases = {{0, 0, 0}, {1, 0, 1}, {0, 2, 2}, {1, 1, 1}, {1, 2, 2}};
    for (String[] triple : triples) {
      for (int combination = 0; combination < 125; combination++) {
        Map<Field, Integer> caseIndexes =
            Map.of(
                FIRST_NAME,
                combination % 5,
                LAST_NAME,
                combination / 5 % 5,
                PHONE,
                combination / 25);
        List<Details> sides =
            IntStream.range(0, 3)
                .mapToObj(
                    side ->
                        Details.from(
                            field -> new String(triple[cases[caseIndexes.get(field)][side]])))
                .toList();
        Details original = Details.from(field -> triple[0]);
        Set<Field> conflicts = EnumSet.allOf(Field.class);
        conflicts.removeIf(field -> caseIndexes.get(field) != 4);
        assertMerge(original, sides.get(0), sides.get(1), new Merge(sides.get(2), conflicts));
      }
    }
  }

  private static void assertMerge(
      Details original, Details stored, Details submitted, Merge expected) {
    Merge actual = ThreeWayMerge.of(original, stored, submitted);
    if (!actual.equals(expected)) {
      throw new AssertionError(
          """
    A change is lost, or the user is asked about the wrong fields.
    Original:  %s
    Stored:    %s
    Submitted: %s
    Expected:  %s, with conflicts in %s
    Merged:    %s, with conflicts in %s"""
              .formatted(
                  quoteFields(original),
                  quoteFields(stored),
                  quoteFields(submitted),
                  quoteFields(expected.merged()),
                  expected.clashes(),
                  quoteFields(actual.merged()),
                  actual.clashes()));
    }
  }

  private static List<String> quoteFields(Details details) {
    return Stream.of(Field.values()).map(field -> '"' + details.get(field) + '"').toList();
  }
}
