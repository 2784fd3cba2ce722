package lockstep.authoring.scaffold;

import java.util.List;

/** What students write in a generated exercise. Each kind has its own templates. */
public enum ExerciseKind {
  /** Code that must pass the checks. */
  IMPLEMENTATION,
  /** A race test that must tell correct implementations from faulty ones. */
  RACE_TEST;

  /** Returns the resource name of this kind's template {@code fileName}. */
  String getTemplate(String fileName) {
    return this == RACE_TEST ? "race-test/" + fileName : fileName;
  }

  List<String> getMistakePatches() {
    return this == RACE_TEST
        ? List.of("allows-no-winner.patch", "expects-first-actor.patch", "has-enough-seats.patch")
        : List.of("ignores-row-count.patch", "rejects-last-seat.patch", "ignores-show-id.patch");
  }
}
