package lockstep.quiz;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import lockstep.quiz.ContentBlock.Listing;
import lockstep.quiz.ContentBlock.Paragraph;

/** Shows a mistake and its failure, and asks which of several small edits makes the check pass. */
record FixQuestions(VariantComparison comparison, Random random) {
  private static final int MAX_EVENTS = 16;
  private static final int MAX_HUNKS = 2;
  private static final int MAX_NEW_LINES = 5;

  Optional<Question> generate(CodeVariant mistake) throws InterruptedException {
    List<String> faulty = mistake.getLines(comparison.path());
    List<SourceMember> members = comparison.parseMembers(faulty);
    List<AbstractDelta<String>> fix = diffLines(faulty, comparison.getReferenceLines());
    CodeExcerpt excerpt =
        CodeExcerpt.select(
            members,
            members.stream()
                .filter(member -> fix.stream().anyMatch(hunk -> contains(member, hunk)))
                .toList(),
            CodeExcerpt.MAX_LINES);
    Optional<ContentBlock> key = describeEdit(excerpt, fix);
    if (key.isEmpty()) {
      return Optional.empty();
    }
    Map<ContentBlock, List<String>> candidates = listOtherEdits(faulty, excerpt);
    candidates.remove(key.get());
    if (candidates.size() + 1 < Question.MIN_CHOICES) {
      return Optional.empty();
    }
    Optional<RaceTrial> failure = comparison.runTrial(faulty).filter(RaceTrial::hasCounterexample);
    if (failure.isEmpty() || failure.get().getFailingTimeline().events().size() > MAX_EVENTS) {
      return Optional.empty();
    }
    List<ContentBlock> choices = new ArrayList<>(List.of(key.get()));

    for (Map.Entry<ContentBlock, List<String>> edit :
        candidates.entrySet().stream().limit(VariantComparison.MAX_TRIALS).toList()) {
      if (choices.size() < Question.MAX_CHOICES) {
        Optional<RaceTrial> trial = comparison.runTrial(edit.getValue());
        // An edit that fails in another way could be defended as a fix of the stated failure.
        if (trial
            .filter(RaceTrial::hasCounterexample)
            .filter(failure.get()::hasSameSymptom)
            .isPresent()) {
          choices.add(edit.getKey());
        }
      }
    }
    return choices.size() >= Question.MIN_CHOICES
            && comparison
                .runTrial(comparison.getReferenceLines())
                .filter(RaceTrial::isPassed)
                .isPresent()
        ? Optional.of(createQuestion(excerpt, failure.get(), choices))
        : Optional.empty();
  }

  private Question createQuestion(
      CodeExcerpt excerpt, RaceTrial failure, List<ContentBlock> choices) {
    List<ContentBlock> body = new ArrayList<>(excerpt.toBlocks());
    body.add(
        new Paragraph(
            comparison.describeCheck() + " It fails with: \"" + failure.getSymptom() + "\""));
    TimelineView view = new TimelineView(failure.getFailingTimeline(), excerpt);
    body.add(view.toFullTimeline());
    body.add(new Paragraph("Which change makes the test pass?"));
    return new Question(
        QuestionKind.FIX,
        comparison.variants().exercise().id(),
        QuestionKind.FIX + excerpt.getText(),
        body,
        choices,
        0,
        List.of(
            new Paragraph(failure.result().message()),
            new Paragraph(
                "After that change, a complete search finds no failing schedule. After each other change, the test fails as before.")));
  }

  /** Returns edits that give another mistake, or that add another variant's change to this one. */
  private Map<ContentBlock, List<String>> listOtherEdits(List<String> faulty, CodeExcerpt excerpt) {
    List<CodeVariant> variants = new ArrayList<>(comparison.listComparableVariants());
    Collections.shuffle(variants, random);
    List<AbstractDelta<String>> mistake = diffLines(comparison.getReferenceLines(), faulty);
    Map<ContentBlock, List<String>> edits = new LinkedHashMap<>();
    for (CodeVariant variant : variants) {
      List<String> lines = variant.getLines(comparison.path());
      List<AbstractDelta<String>> change = diffLines(comparison.getReferenceLines(), lines);
      List<String> edited = applyIfDisjoint(mistake, change).orElse(lines);
      describeEdit(excerpt, diffLines(faulty, edited))
          .ifPresent(description -> edits.putIfAbsent(description, edited));
    }
    return edits;
  }

  private Optional<List<String>> applyIfDisjoint(
      List<AbstractDelta<String>> first, List<AbstractDelta<String>> second) {
    List<String> lines = new ArrayList<>(comparison.getReferenceLines());
    int previousStart = Integer.MAX_VALUE;
    for (AbstractDelta<String> hunk :
        Stream.concat(first.stream(), second.stream())
            .sorted(Comparator.comparingInt(delta -> -delta.getSource().getPosition()))
            .toList()) {
      int start = hunk.getSource().getPosition();
      if (start + Math.max(1, hunk.getSource().size()) > previousStart) {
        return Optional.empty();
      }
      lines.subList(start, start + hunk.getSource().size()).clear();
      lines.addAll(start, hunk.getTarget().getLines());
      previousStart = start;
    }
    return Optional.of(lines);
  }

  /** Returns empty if the edit is large or changes a line that is not shown. */
  private Optional<ContentBlock> describeEdit(
      CodeExcerpt excerpt, List<AbstractDelta<String>> hunks) {
    if (hunks.isEmpty()
        || hunks.size() > MAX_HUNKS
        || hunks.stream().mapToInt(hunk -> hunk.getTarget().size()).sum() > MAX_NEW_LINES) {
      return Optional.empty();
    }
    List<String> lines = new ArrayList<>();
    for (AbstractDelta<String> hunk : hunks) {
      Optional<SourceMember> member =
          excerpt.members().stream().filter(shown -> contains(shown, hunk)).findFirst();
      // A hunk that only moves a brace is an artefact of the diff, which no person would propose.
      if (member.isEmpty()
          || isLoneBrace(hunk.getSource().getLines())
          || isLoneBrace(hunk.getTarget().getLines())) {
        return Optional.empty();
      }
      int first =
          excerpt
              .findLineNumber(
                  member.get().getFileName() + ":" + (hunk.getSource().getPosition() + 1))
              .orElseThrow();
      int count = hunk.getSource().size();
      String range = count == 1 ? "line " + first : "lines " + first + " to " + (first + count - 1);
      lines.add(
          switch (hunk.getType()) {
            case INSERT -> "Insert before line " + first + ":";
            case DELETE -> "Delete " + range + ".";
            default -> "Replace " + range + " with:";
          });
      String.join("\n", hunk.getTarget().getLines())
          .stripIndent()
          .indent(2)
          .lines()
          .forEach(lines::add);
    }
    return Optional.of(new Listing(lines));
  }

  private static boolean contains(SourceMember member, AbstractDelta<String> hunk) {
    int firstLine = hunk.getSource().getPosition() + 1;
    return firstLine >= member.firstLine() + (hunk.getSource().size() == 0 ? 1 : 0)
        && firstLine + Math.max(1, hunk.getSource().size()) - 1 <= member.getLastLine();
  }

  private static boolean isLoneBrace(List<String> lines) {
    return String.join("", lines).strip().equals("}");
  }

  /** Ignores indentation, so that removing a block does not replace its contents. */
  private static List<AbstractDelta<String>> diffLines(List<String> from, List<String> to) {
    return DiffUtils.diff(from, to, (first, second) -> first.strip().equals(second.strip()))
        .getDeltas();
  }
}
