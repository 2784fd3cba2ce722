package lockstep.grader.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lockstep.course.ExerciseDefinition;
import lockstep.course.JavaTokenizer;
import lockstep.course.ModuleSources;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.execution.Assignment;
import lockstep.grader.store.StoredSubmission;
import lockstep.io.Sha256;

/** Finds exercises whose tokens equal those of the solution or of another submission. */
public final class IdenticalCodeFinder {
  /** With fewer words and symbols added to the starter, independent solutions coincide. */
  private static final int MIN_ADDED_WORD_COUNT = 60;

  /**
   * Students whose code for one exercise differs only in comments, layout and imports.
   *
   * @param equalsSolution whether the course's solution has the same tokens
   */
  public record IdenticalCode(String exerciseId, boolean equalsSolution, List<String> studentIds) {}

  private IdenticalCodeFinder() {}

  /** Returns the matches by exercise. The members of one group do not match each other. */
  public static List<IdenticalCode> findIdenticalCode(
      Assignment assignment, Collection<StoredSubmission> submissions) {
    List<IdenticalCode> matches = new ArrayList<>();
    for (ExerciseDefinition exercise : assignment.getExercises()) {
      ModuleSources starters = assignment.getStarterSources(exercise);
      Map<String, List<StoredSubmission>> submissionsByHash = new LinkedHashMap<>();
      Map<String, ModuleSources> sourcesByHash = new HashMap<>();
      for (StoredSubmission submission : submissions) {
        PreparedSubmission prepared = submission.prepared();
        if (prepared != null) {
          ModuleSources sources = prepared.applyTo(starters);
          String hash = hashTokens(exercise, sources);
          submissionsByHash.computeIfAbsent(hash, key -> new ArrayList<>()).add(submission);
          sourcesByHash.putIfAbsent(hash, sources);
        }
      }
      String solutionHash = hashTokens(exercise, assignment.getSolutionSources(exercise));
      submissionsByHash.forEach(
          (hash, equalSubmissions) -> {
            boolean equalsSolution = hash.equals(solutionHash);
            if ((equalsSolution || countAuthors(equalSubmissions) > 1)
                && countAddedWords(
                        exercise, starters, Objects.requireNonNull(sourcesByHash.get(hash)))
                    >= MIN_ADDED_WORD_COUNT) {
              matches.add(
                  new IdenticalCode(
                      exercise.id(),
                      equalsSolution,
                      equalSubmissions.stream().map(StoredSubmission::getId).toList()));
            }
          });
    }
    return matches;
  }

  /** Returns a key that the members of a group share. */
  static String getAuthorKey(StoredSubmission submission) {
    String group = submission.identity().group();
    return group == null ? "student " + submission.getId() : "group " + group;
  }

  private static long countAuthors(List<StoredSubmission> submissions) {
    return submissions.stream().map(IdenticalCodeFinder::getAuthorKey).distinct().count();
  }

  private static String hashTokens(ExerciseDefinition exercise, ModuleSources sources) {
    StringBuilder text = new StringBuilder();
    boolean insideImport = false;
    for (String token : JavaTokenizer.tokenize(joinFiles(exercise, sources))) {
      insideImport |= token.equals("import");
      if (!insideImport) {
        text.append(token).append('\0');
      }
      insideImport &= !token.equals(";");
    }
    return Sha256.hash(text.toString());
  }

  /** Counts the words inside string literals too, because much of a solution is SQL. */
  private static int countAddedWords(
      ExerciseDefinition exercise, ModuleSources starters, ModuleSources sources) {
    Map<String, Integer> balances = new HashMap<>();
    JavaTokenizer.splitWords(joinFiles(exercise, sources))
        .forEach(word -> balances.merge(word, 1, Integer::sum));
    JavaTokenizer.splitWords(joinFiles(exercise, starters))
        .forEach(word -> balances.merge(word, -1, Integer::sum));
    return balances.values().stream().mapToInt(balance -> Math.max(0, balance)).sum();
  }

  private static String joinFiles(ExerciseDefinition exercise, ModuleSources sources) {
    return sources.getPaths(exercise).stream()
        .map(path -> sources.texts().getOrDefault(path, ""))
        .collect(joining("\n"));
  }
}
