package lockstep.quiz;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Selects distinct questions from groups of related ones, and keeps the kinds in balance. */
final class QuestionSelector {
  private static final int MAX_GROUPS_PER_QUESTION = 3;

  private final Set<String> knownIdentities = new HashSet<>();
  private final List<List<Question>> groups = new ArrayList<>();
  private final Map<String, Question> selectedByIdentity = new LinkedHashMap<>();
  private final Map<QuestionKind, Integer> countsByKind = new EnumMap<>(QuestionKind.class);

  /** Selects a question of {@code group} that overlaps no other, and keeps the rest in reserve. */
  void addGroup(List<Question> group) {
    groups.add(group);
    group.forEach(question -> knownIdentities.add(question.identity()));
    selectFrom(group, false);
  }

  /** Returns whether to stop. After many groups, using the reserve is better than running more. */
  boolean canSelect(int count) {
    return selectedByIdentity.size() >= count
        || (groups.size() >= MAX_GROUPS_PER_QUESTION * count && knownIdentities.size() >= count);
  }

  /** Returns at most {@code count} questions. They overlap only if there are too few others. */
  List<Question> finish(int count) {
    for (boolean allowsOverlap : List.of(false, true)) {
      int previousCount = -1;
      while (previousCount < selectedByIdentity.size() && selectedByIdentity.size() < count) {
        previousCount = selectedByIdentity.size();
        groups.forEach(group -> selectFrom(group, allowsOverlap));
      }
    }
    return selectedByIdentity.values().stream().limit(count).toList();
  }

  /**
   * With a fixed scale of choices, a key that repeats could be guessed, so it counts three times.
   */
  private int computeRepetition(Question question) {
    int sameKeyCount =
        (int)
            selectedByIdentity.values().stream()
                .filter(
                    other ->
                        other.kind() == question.kind() && other.keyIndex() == question.keyIndex())
                .count();
    return Math.max(
        countsByKind.getOrDefault(question.kind(), 0),
        question.kind().hasOrderedChoices() ? 3 * sameKeyCount : 0);
  }

  private void selectFrom(List<Question> group, boolean allowsOverlap) {
    group.stream()
        .filter(question -> !selectedByIdentity.containsKey(question.identity()))
        .filter(
            question ->
                allowsOverlap || selectedByIdentity.values().stream().noneMatch(question::overlaps))
        .min(Comparator.comparingInt(this::computeRepetition))
        .ifPresent(
            question -> {
              selectedByIdentity.put(question.identity(), question);
              countsByKind.merge(question.kind(), 1, Integer::sum);
            });
  }
}
