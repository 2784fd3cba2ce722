package lockstep.quiz;

import com.github.difflib.DiffUtils;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.course.JavaTokenizer;
import lockstep.quiz.ContentBlock.Listing;
import lockstep.quiz.ContentBlock.Paragraph;

/** Shows a method with a gap, and asks which of several completions passes a race check. */
record ImplementationQuestions(VariantComparison comparison, Random random) {
  // Each choice is read on its own, so the total may be slightly higher than for one listing.
  private static final int MAX_TOTAL_LINES = CodeExcerpt.MAX_LINES + 5;
  // Mistakes are edits of the solution, so most keys could be guessed as the choice nearest to the
  // others. Keeping one in this many such questions makes that guess no better than chance.
  private static final int CENTRAL_KEY_ODDS = 5;
  private static final String GAP = "[ missing code ]";

  /** The numbers of lines that several texts of a file share at the start and at the end. */
  private record SharedLines(int prefixLength, int suffixLength) {
    static SharedLines of(List<List<String>> texts) {
      int maxLength = texts.stream().mapToInt(List::size).min().orElseThrow();
      int prefixLength = countEqualLines(texts, maxLength);
      SharedLines shared =
          new SharedLines(
              prefixLength,
              countEqualLines(
                  texts.stream().map(List::reversed).toList(), maxLength - prefixLength));
      // The gap includes the end of each block that starts in it.
      while (shared.suffixLength > 0
          && SourceCompactor.countOpenBraces(String.join("", shared.getGap(texts.getFirst())))
              > 0) {
        shared = new SharedLines(prefixLength, shared.suffixLength - 1);
      }
      return shared;
    }

    List<String> getGap(List<String> lines) {
      return lines.subList(prefixLength, lines.size() - suffixLength);
    }

    private static int countEqualLines(List<List<String>> texts, int maxCount) {
      return (int)
          IntStream.range(0, maxCount)
              .takeWhile(i -> texts.stream().map(text -> text.get(i)).distinct().count() == 1)
              .count();
    }
  }

  Optional<Question> generate(CodeVariant mistake) throws InterruptedException {
    List<CodeVariant> candidates = new ArrayList<>(comparison.listComparableVariants());
    Collections.shuffle(candidates, random);
    List<List<String>> texts = new ArrayList<>(List.of(mistake.getLines(comparison.path())));
    List<RaceTrial> failures = new ArrayList<>();
    if (selectExcerpt(List.of(texts.getFirst(), comparison.getReferenceLines())).isEmpty()) {
      return Optional.empty();
    }
    candidates.sort(
        Comparator.comparing(c -> !c.failingChecks().contains(comparison.check().name())));
    candidates.addFirst(mistake);
    texts.clear();
    // The reference is the last resort as the key, because it is the text nearest to all others.
    List<String> key = comparison.getReferenceLines();
    boolean isKeyTested = false;
    int trialCount = 0;
    for (CodeVariant candidate : candidates) {
      List<String> lines = candidate.getLines(comparison.path());
      if (texts.contains(lines)
          || trialCount == VariantComparison.MAX_TRIALS
          || selectExcerpt(concat(texts, List.of(key, lines))).isEmpty()) {
        continue;
      }
      trialCount++;
      Optional<RaceTrial> trial = comparison.runTrial(lines);
      if (trial.filter(RaceTrial::hasCounterexample).isPresent()
          && texts.size() < Question.MAX_CHOICES - 1) {
        texts.add(lines);
        failures.add(trial.get());
      } else if (trial.filter(RaceTrial::isPassed).isPresent()
          && candidate.failingChecks().isEmpty()) {
        key = lines;
        isKeyTested = true;
      }
    }
    return texts.size() + 1 >= Question.MIN_CHOICES
            && (isKeyTested || comparison.runTrial(key).filter(RaceTrial::isPassed).isPresent())
        ? createQuestion(concat(List.of(key), texts), failures)
        : Optional.empty();
  }

  private Optional<Question> createQuestion(List<List<String>> texts, List<RaceTrial> failures) {
    CodeExcerpt excerpt = selectExcerpt(texts);
    SharedLines shared = SharedLines.of(texts);
    List<ContentBlock> choices =
        texts.stream().map(text -> formatGap(shared.getGap(text))).toList();
    if (excerpt.isEmpty()
        || Set.copyOf(choices).size() < choices.size()
        || (isKeyNearestToOthers(texts, shared) && random.nextInt(CENTRAL_KEY_ODDS) > 0)) {
      return Optional.empty();
    }
    List<ContentBlock> body = new ArrayList<>(excerpt.toBlocks());
    body.add(
        new Paragraph(
            comparison.describeCheck()
                + failures.stream()
                    .map(RaceTrial::getSymptom)
                    .distinct()
                    .sorted()
                    .collect(Collectors.joining("\" or \"", " It can fail with: \"", "\""))));
    body.add(new Paragraph("With which code in the gap does the test pass?"));
    List<ContentBlock> proof = new ArrayList<>();
    proof.add(new Paragraph("With that code, a complete search finds no failing schedule."));
    for (int index = 0; index < failures.size(); index++) {
      proof.add(new Paragraph("This choice fails: " + failures.get(index).result().message()));
      proof.add(choices.get(index + 1));
      proof.add(
          new TimelineView(failures.get(index).getFailingTimeline(), CodeExcerpt.EMPTY)
              .toFullTimeline());
    }
    return Optional.of(
        new Question(
            QuestionKind.IMPLEMENTATION,
            comparison.variants().exercise().id(),
            choices.stream().skip(1).map(Object::toString).sorted().toList().toString(),
            body,
            choices,
            0,
            proof));
  }

  /** Returns the method with the gap, or an empty excerpt if it and the choices do not fit. */
  private CodeExcerpt selectExcerpt(List<List<String>> texts) {
    SharedLines shared = SharedLines.of(texts);
    int choiceLineCount = texts.stream().mapToInt(text -> shared.getGap(text).size()).sum();
    if (choiceLineCount >= MAX_TOTAL_LINES
        || texts.stream()
            .anyMatch(
                text ->
                    SourceCompactor.countOpenBraces(String.join("", shared.getGap(text))) < 0)) {
      return CodeExcerpt.EMPTY;
    }
    List<String> text = texts.getLast();
    int gapEnd = text.size() - shared.suffixLength();
    List<SourceMember> members = new ArrayList<>(comparison.parseMembers(text));
    for (int index = 0; index < members.size(); index++) {
      SourceMember member = members.get(index);
      if (member.firstLine() - 1 <= shared.prefixLength() && gapEnd < member.getLastLine()) {
        List<String> lines =
            new ArrayList<>(text.subList(member.firstLine() - 1, shared.prefixLength()));
        String firstGapLine = text.get(shared.prefixLength());
        lines.add(firstGapLine.substring(0, firstGapLine.indexOf(firstGapLine.strip())) + GAP);
        lines.addAll(text.subList(gapEnd, member.getLastLine()));
        SourceMember withGap =
            new SourceMember(member.path(), member.name(), member.firstLine(), lines);
        members.set(index, withGap);
        SourceMember allChoices =
            new SourceMember(
                member.path(),
                "",
                0,
                texts.stream().flatMap(t -> shared.getGap(t).stream()).toList());
        List<SourceMember> required =
            members.stream()
                .filter(
                    other ->
                        other.equals(withGap) || (!other.isMethod() && allChoices.refersTo(other)))
                .toList();
        return CodeExcerpt.select(members, required, MAX_TOTAL_LINES - choiceLineCount);
      }
    }
    return CodeExcerpt.EMPTY;
  }

  private static boolean isKeyNearestToOthers(List<List<String>> texts, SharedLines shared) {
    List<List<String>> words =
        texts.stream()
            .map(text -> JavaTokenizer.splitWords(String.join("\n", shared.getGap(text))))
            .toList();
    List<Integer> distances =
        words.stream()
            .map(
                choice ->
                    words.stream()
                        .flatMap(other -> DiffUtils.diff(choice, other).getDeltas().stream())
                        .mapToInt(hunk -> hunk.getSource().size() + hunk.getTarget().size())
                        .sum())
            .toList();
    return distances.getFirst().equals(Collections.min(distances));
  }

  private static ContentBlock formatGap(List<String> lines) {
    return lines.isEmpty()
        ? new Paragraph("no code")
        : new Listing(String.join("\n", lines).stripIndent().lines().toList());
  }

  private static List<List<String>> concat(List<List<String>> first, List<List<String>> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
