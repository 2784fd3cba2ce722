package lockstep.quiz;

import java.util.List;
import java.util.Optional;
import lockstep.checks.DeclaredCheck;
import lockstep.course.ModuleSources;

/** Runs one race check on other texts of one file of an exercise's reference. */
record VariantComparison(
    ExerciseVariants variants, String path, DeclaredCheck check, TrialRunner runner) {
  /** Limits the cost of a question that cannot be completed. */
  static final int MAX_TRIALS = 5;

  List<String> getReferenceLines() {
    return variants.reference().getLines(path);
  }

  /** Returns the variants that differ from the reference only in this file. */
  List<CodeVariant> listComparableVariants() {
    return variants.others().stream()
        .filter(variant -> variant.listChangedPaths(variants.reference()).equals(List.of(path)))
        .toList();
  }

  Optional<RaceTrial> runTrial(List<String> lines) throws InterruptedException {
    ModuleSources sources =
        variants.reference().sources().withSource(path, String.join("\n", lines) + "\n");
    return runner.runTrial(variants.exercise(), new CodeVariant(sources, List.of()), check);
  }

  List<SourceMember> parseMembers(List<String> lines) {
    return SourceMember.parseAll(path, String.join("\n", lines));
  }

  String describeCheck() {
    return "A test checks this in every schedule: \"" + check.name() + "\".";
  }
}
