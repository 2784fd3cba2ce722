package lockstep.authoring.handout;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.ExerciseDefinition;
import lockstep.course.SourceRoot;
import lockstep.io.TextFiles;

/** Detects hidden tests in a handout, even if they were renamed or pasted into a public test. */
final class HiddenTestLeakDetector {
  private static final int MIN_BODY_TOKENS = 12;

  private HiddenTestLeakDetector() {}

  /** Returns one message for each handout file that contains a hidden check. */
  static List<String> findLeaks(HandoutContents handout, Course course) {
    Map<String, List<TokenSequence>> checksById = new TreeMap<>();
    course
        .getExercises()
        .forEach(exercise -> checksById.put(exercise.id(), readCheckBodies(course, exercise)));
    List<String> leaks = new ArrayList<>();
    handout
        .getTextsByPath()
        .forEach(
            (path, text) -> {
              if (path.startsWith("toolkit/")) {
                return;
              }
              TokenSequence code = TokenSequence.ofCode(text);
              TokenSequence comments = TokenSequence.ofComments(text);
              String ids =
                  checksById.entrySet().stream()
                      .filter(
                          checks ->
                              checks.getValue().stream()
                                  .anyMatch(
                                      body ->
                                          code.containsSequence(body)
                                              || comments.containsSequence(body)))
                      .map(Map.Entry::getKey)
                      .collect(joining(", "));
              if (!ids.isEmpty()) {
                leaks.add(path + " contains a hidden check of " + ids);
              } else if (path.endsWith(CourseLayout.HIDDEN_TEST_SUFFIX + ".java")) {
                leaks.add(path + " has the name of a hidden test");
              }
            });
    return leaks;
  }

  private static List<TokenSequence> readCheckBodies(Course course, ExerciseDefinition exercise) {
    Path solutionsDirectory = course.getModuleOf(exercise).solutionsDirectory();
    return exercise.hiddenTestClassName().stream()
        .map(
            name ->
                TextFiles.read(solutionsDirectory.resolve(SourceRoot.HIDDEN.toSourcePath(name))))
        .flatMap(text -> TokenSequence.ofCode(text).listMembers().stream())
        .filter(member -> member.header().tokens().contains("Check"))
        .map(HiddenTestLeakDetector::getDistinctiveTokens)
        .toList();
  }

  /** A short body may equal that of a public check, so the header must then match too. */
  private static TokenSequence getDistinctiveTokens(TokenSequence.TypeMember check) {
    List<String> header = check.header().tokens();
    return check.body().getLength() >= MIN_BODY_TOKENS
        ? check.body()
        : new TokenSequence(
            Stream.concat(
                    header.stream().skip(header.indexOf("Check")), check.body().tokens().stream())
                .toList());
  }
}
