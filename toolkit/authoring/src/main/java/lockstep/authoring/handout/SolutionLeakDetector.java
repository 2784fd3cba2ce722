package lockstep.authoring.handout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ExerciseFile;
import lockstep.course.JavaTokenizer;
import lockstep.io.TextFiles;

/**
 * Detects solution code in a handout. A solution is represented by the token n-grams that it adds
 * to its starter, so formatting is ignored. Code in comments is found too. Paraphrased solutions
 * are declared in a file that {@link RevealsFileParser} reads.
 */
public final class SolutionLeakDetector {
  private static final int NGRAM_LENGTH = 6;
  private static final int MIN_MATCHING_NGRAMS = 5;
  private static final int MIN_REPORTED_PERCENT = 40;

  private SolutionLeakDetector() {}

  /**
   * Returns at most one disclosure per exercise: the file that contains the largest share of its
   * solution, if that share is at least {@value #MIN_REPORTED_PERCENT} percent, or else a declared
   * one.
   */
  public static List<SolutionDisclosure> findDisclosures(HandoutContents handout, Course course) {
    Map<String, Set<String>> ngramsByPath = new TreeMap<>();
    handout
        .getTextsByPath()
        .forEach(
            (path, text) -> {
              Set<String> ngrams = computeNgrams(text);
              ngrams.addAll(computeNgrams(JavaTokenizer.extractComments(text)));
              ngramsByPath.put(path, ngrams);
            });
    handout
        .getExplanationsByPath()
        .forEach(
            (path, text) ->
                ngramsByPath
                    .computeIfAbsent(path, key -> new HashSet<>())
                    .addAll(computeNgrams(text)));
    List<SolutionDisclosure> declared =
        handout.getModules().stream()
            .flatMap(module -> RevealsFileParser.readDisclosures(module, course).stream())
            .toList();
    List<SolutionDisclosure> disclosures = new ArrayList<>();
    for (ExerciseDefinition exercise : course.getExercises()) {
      if (course.getModuleOf(exercise).hasSolutions()) {
        findLargestDisclosure(exercise, ngramsByPath, course)
            .or(
                () ->
                    declared.stream()
                        .filter(disclosure -> disclosure.exercise().equals(exercise))
                        .findFirst())
            .ifPresent(disclosures::add);
      }
    }
    return disclosures;
  }

  private static Optional<SolutionDisclosure> findLargestDisclosure(
      ExerciseDefinition exercise, Map<String, Set<String>> ngramsByPath, Course course) {
    Set<String> addedNgrams = getAddedNgrams(exercise);
    List<SolutionDisclosure> disclosures = new ArrayList<>();
    ngramsByPath.forEach(
        (path, ngrams) -> {
          long matchCount = addedNgrams.stream().filter(ngrams::contains).count();
          if (matchCount >= MIN_MATCHING_NGRAMS
              && matchCount * 100 >= (long) MIN_REPORTED_PERCENT * addedNgrams.size()) {
            int percent = (int) (matchCount * 100 / addedNgrams.size());
            disclosures.add(
                new SolutionDisclosure(
                    exercise, path, percent, isInLaterModule(path, exercise, course)));
          }
        });
    return disclosures.stream()
        .max(
            Comparator.comparing(SolutionDisclosure::isLeak)
                .thenComparingInt(SolutionDisclosure::percent));
  }

  private static boolean isInLaterModule(String file, ExerciseDefinition exercise, Course course) {
    return course.modules().stream()
        .filter(module -> module.number() > course.getModuleOf(exercise).number())
        .anyMatch(module -> file.startsWith(module.name() + "/"));
  }

  private static Set<String> getAddedNgrams(ExerciseDefinition exercise) {
    Set<String> addedNgrams = new HashSet<>();
    exercise
        .listFilesOf(ExerciseFile::solution)
        .forEach(file -> addedNgrams.addAll(computeNgrams(TextFiles.read(file.solution()))));
    exercise
        .files()
        .forEach(file -> addedNgrams.removeAll(computeNgrams(TextFiles.read(file.starter()))));
    return addedNgrams;
  }

  private static Set<String> computeNgrams(String text) {
    List<String> tokens = JavaTokenizer.splitWords(text);
    Set<String> ngrams = new HashSet<>();
    for (int end = NGRAM_LENGTH; end <= tokens.size(); end++) {
      ngrams.add(String.join(" ", tokens.subList(end - NGRAM_LENGTH, end)));
    }
    return ngrams;
  }
}
