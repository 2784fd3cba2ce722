package lockstep.authoring.mutation;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import lockstep.course.SyntaxTree.Member;

/** Generates the mutants of a solution file. Some of them may not compile. */
final class MutantGenerator {
  private MutantGenerator() {}

  /** Skips the members that {@code starter} already has, because students do not write them. */
  static List<Mutant> generateMutants(String path, String solution, String starter) {
    ParsedSource source = new ParsedSource(solution);
    Set<String> givenMembers =
        new ParsedSource(starter)
            .getMembers().stream().map(member -> member.tree().toString()).collect(toSet());
    List<Mutant> mutants = new ArrayList<>();
    Set<String> mutatedSources = new HashSet<>();
    Map<MutantKey, Integer> occurrenceCounts = new HashMap<>();
    for (Member member : source.getMembers()) {
      if (givenMembers.contains(member.tree().toString())) {
        continue;
      }
      for (SourceEdit edit : findEdits(source, member)) {
        String mutatedSource = edit.applyTo(solution);
        if (mutatedSources.add(mutatedSource)) {
          MutantKey key =
              new MutantKey(member.className() + "." + member.name(), edit.description());
          int occurrence = occurrenceCounts.merge(key, 1, Integer::sum);
          if (occurrence > 1) {
            key = new MutantKey(key.member(), key.change() + " (occurrence " + occurrence + ")");
          }
          mutants.add(new Mutant(key, path, source.getLine(edit.start()), mutatedSource));
        }
      }
    }
    return mutants;
  }

  private static List<SourceEdit> findEdits(ParsedSource source, Member member) {
    return Stream.of(
            new SqlMutator(source).findEdits(member.tree()),
            new StatementMutator(source).findEdits(member.tree()),
            new ExpressionMutator(source).findEdits(member.tree()),
            new LockMutator(source).findEdits(member))
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(SourceEdit::start))
        .toList();
  }
}
