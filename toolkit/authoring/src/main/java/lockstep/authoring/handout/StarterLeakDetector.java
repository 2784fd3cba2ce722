package lockstep.authoring.handout;

import java.util.List;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.JavaTokenizer;
import lockstep.io.TextFiles;

/**
 * Detects a solution in its own starter, as live code, unused code or a comment. {@link
 * SolutionLeakDetector} cannot, because it subtracts the starter from the solution.
 */
final class StarterLeakDetector {
  private static final int MIN_BODY_TOKENS = 12;
  private static final int MIN_LINE_TOKENS = 5;

  private final String solutionText;
  private final TokenSequence solution;
  private final TokenSequence code;
  private final TokenSequence comments;

  private StarterLeakDetector(ExerciseFile file) {
    solutionText = TextFiles.read(file.solution());
    solution = TokenSequence.ofCode(solutionText);
    String starterText = TextFiles.read(file.starter());
    code = TokenSequence.ofCode(starterText);
    comments = TokenSequence.ofComments(starterText);
  }

  /** Returns the files of {@code exercise} whose starter contains the solution. */
  static List<ExerciseFile> findLeakingFiles(ExerciseDefinition exercise) {
    // One of several files may need no change.
    if (exercise.files().stream()
        .allMatch(
            file ->
                JavaTokenizer.hasSameTokens(
                    TextFiles.read(file.starter()), TextFiles.read(file.solution())))) {
      return exercise.files();
    }
    return exercise.files().stream()
        .filter(file -> new StarterLeakDetector(file).containsSolution())
        .toList();
  }

  private boolean containsSolution() {
    List<TokenSequence.TypeMember> starterMembers = code.listMembers();
    List<TokenSequence> changedBodies =
        solution.listMembers().stream()
            .filter(member -> starterMembers.stream().noneMatch(member::hasSameSignatureAndBody))
            .map(member -> member.body().getRange(1, member.body().getLength() - 1))
            .toList();
    List<TokenSequence> longBodies =
        changedBodies.stream().filter(body -> body.getLength() >= MIN_BODY_TOKENS).toList();
    return longBodies.stream().anyMatch(comments::containsSequence)
        || (!longBodies.isEmpty() && changedBodies.stream().allMatch(code::containsSequence))
        || hasAllAddedLinesInComments();
  }

  private boolean hasAllAddedLinesInComments() {
    List<TokenSequence> addedLines =
        solutionText
            .lines()
            .map(TokenSequence::ofCode)
            .filter(line -> solution.containsSequence(line) && !code.containsSequence(line))
            .toList();
    return addedLines.stream().mapToInt(TokenSequence::getLength).sum() >= MIN_LINE_TOKENS
        && addedLines.stream().allMatch(comments::containsSequence);
  }
}
