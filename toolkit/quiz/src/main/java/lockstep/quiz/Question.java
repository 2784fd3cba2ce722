package lockstep.quiz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lockstep.quiz.ContentBlock.Listing;

/**
 * A multiple-choice question with exactly one correct choice.
 *
 * @param identity equal for two questions that ask the same about the same statements, even if they
 *     show different code
 * @param body the facts, followed by the question itself
 * @param proof the execution that establishes the key
 */
public record Question(
    QuestionKind kind,
    String exerciseId,
    String identity,
    List<ContentBlock> body,
    List<ContentBlock> choices,
    int keyIndex,
    List<ContentBlock> proof) {

  /** The behaviour of H2 and of a race check that the questions assume. */
  public static final List<String> DATABASE_RULES =
      List.of(
          "A statement that is labelled auto-commit is a transaction of its own. Any other"
              + " statement is part of a transaction, which begins with its first statement and"
              + " ends with its user's next COMMIT or ROLLBACK. A rejected statement does not end it.",
          "A write or a SELECT FOR UPDATE locks the rows that it matches until its transaction"
              + " ends. Another such statement that matches a locked row waits, and then evaluates"
              + " its condition again. An INSERT waits if another open transaction has inserted or"
              + " deleted the same key. Other queries never wait.",
          "At READ COMMITTED, a statement sees the committed rows and the changes of its own"
              + " transaction. At READ UNCOMMITTED, it also sees the changes of open transactions.",
          "At REPEATABLE READ and SERIALIZABLE, a transaction sees its own changes and the rows"
              + " that were committed when it began. It is rolled back if it writes or locks a"
              + " row that another transaction has changed since.",
          "Two users may be served by threads of one JVM, or by JVMs that share only the database."
              + " A test also fails on a deadlock or an unexpected exception.");

  static final int MIN_CHOICES = 3;
  static final int MAX_CHOICES = 4;

  // In a numbered listing, only a member's declaration is not indented.
  private static final Pattern METHOD_DECLARATION = Pattern.compile("^ ?\\d+  \\w[^=(]* (\\w+)\\(");

  /** Returns "A" for index 0. */
  public static String toLetter(int choiceIndex) {
    return Character.toString('A' + choiceIndex);
  }

  public String getKeyLetter() {
    return toLetter(keyIndex);
  }

  /** Returns whether the body shows source code. */
  public boolean showsCode() {
    return body.stream().anyMatch(Listing.class::isInstance);
  }

  /** Returns whether one of the two questions would help to guess the other. */
  boolean overlaps(Question other) {
    if (!exerciseId.equals(other.exerciseId)) {
      return false;
    }
    return (kind == other.kind && choices.get(keyIndex).equals(other.choices.get(other.keyIndex)))
        || ((kind.hasCodeChoices() || other.kind.hasCodeChoices())
            && !Collections.disjoint(listSignatures(), other.listSignatures()));
  }

  private List<String> listSignatures() {
    return body.stream()
        .flatMap(block -> block instanceof Listing listing ? listing.lines().stream() : Stream.of())
        .flatMap(line -> METHOD_DECLARATION.matcher(line).results())
        .map(declaration -> declaration.group(1))
        .toList();
  }

  Question withShuffledChoices(Random random) {
    List<ContentBlock> shuffled = new ArrayList<>(choices);
    if (!kind.hasOrderedChoices()) {
      Collections.shuffle(shuffled, random);
    }
    return new Question(
        kind, exerciseId, identity, body, shuffled, shuffled.indexOf(choices.get(keyIndex)), proof);
  }
}
