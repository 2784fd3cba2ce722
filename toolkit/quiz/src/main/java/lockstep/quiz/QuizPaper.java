package lockstep.quiz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import lockstep.io.LockstepException;

/**
 * The questions for one seat or one student.
 *
 * @param title shown to the student
 */
public record QuizPaper(String title, List<Question> questions) {
  private static final int MAX_DRAWS_PER_VERSION = 100;

  /**
   * Draws papers that differ in their questions, or else in the order of questions and choices.
   *
   * @throws LockstepException if {@code pool} does not allow {@code versionCount} different papers
   */
  public static List<QuizPaper> drawVersions(
      String title, List<Question> pool, int questionCount, int versionCount, long seed) {
    Random random = QuestionGenerator.createRandom(seed, "versions");
    Set<List<Question>> versions = new LinkedHashSet<>();
    for (int draw = 0; versions.size() < versionCount; draw++) {
      if (draw == versionCount * MAX_DRAWS_PER_VERSION) {
        throw new LockstepException(
            "The selection gives only %d different papers, but --versions is %d. Select more exercises or more questions."
                .formatted(versions.size(), versionCount));
      }
      List<Question> shuffled = new ArrayList<>(pool);
      Collections.shuffle(shuffled, random);
      versions.add(
          shuffled.stream()
              .limit(questionCount)
              .map(question -> question.withShuffledChoices(random))
              .toList());
    }
    List<QuizPaper> papers = new ArrayList<>();
    for (List<Question> questions : versions) {
      String suffix = versionCount == 1 ? "" : ", version " + (papers.size() + 1);
      papers.add(new QuizPaper(title + suffix, questions));
    }
    return papers;
  }
}
