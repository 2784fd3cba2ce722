package lockstep.authoring.handout;

import lockstep.course.ExerciseDefinition;

/**
 * A handout file that contains a large part of a solution.
 *
 * @param percent the share of the code that the solution adds to its starter that is in the file; 0
 *     if the disclosure is declared in {@code reveals.toml}
 * @param inLaterModule whether the file belongs to a later module, which may need that code
 */
public record SolutionDisclosure(
    ExerciseDefinition exercise, String file, int percent, boolean inLaterModule) {
  private static final int MIN_LEAK_PERCENT = 90;

  /** Creates a disclosure for a file that implements the same idea with different code. */
  static SolutionDisclosure ofDeclaration(ExerciseDefinition exercise, String file) {
    return new SolutionDisclosure(exercise, file, 0, true);
  }

  public String getDescription() {
    return (percent == 0 ? "its idea" : percent + "% of it") + " is in " + file;
  }

  /** Returns whether the file is a near-complete copy of the solution outside a later module. */
  public boolean isLeak() {
    return !inLaterModule && percent >= MIN_LEAK_PERCENT;
  }
}
