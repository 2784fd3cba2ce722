package lockstep.quiz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import lockstep.checks.DeclaredCheck;
import lockstep.checks.sampling.RaceSample;

/** The trials of one exercise, in the seeded order in which they are run. */
final class ExercisePlan {
  /** Runs code, and returns related questions of which a paper should have only one. */
  interface QuestionTask {
    List<Question> run(TrialRunner runner, Random random) throws InterruptedException;
  }

  private static final int MAX_EARLY_CODE_TASKS = 6;

  private final ExerciseVariants variants;
  private final List<DeclaredCheck> races;
  private final List<QuestionTask> tasks = new ArrayList<>();
  private final Map<DeclaredCheck, RaceSample> referenceSamples = new ConcurrentHashMap<>();

  ExercisePlan(ExerciseVariants original, TrialRunner runner, Random random)
      throws InterruptedException {
    variants = original.compact();
    Optional<List<DeclaredCheck>> found =
        runner.findRaces(variants.exercise(), variants.reference());
    if (found.isEmpty() && !variants.others().isEmpty()) {
      found = runner.findRaces(variants.exercise(), variants.others().getFirst());
    }
    races = found.orElse(List.of());
    List<QuestionTask> mistakeTasks = new ArrayList<>();
    List<QuestionTask> otherTasks = new ArrayList<>();
    List<QuestionTask> codeTasks = new ArrayList<>();
    for (DeclaredCheck check : races) {
      otherTasks.add(createTimelineTask(variants.reference(), check));
      for (CodeVariant variant : variants.others()) {
        if (variant.failingChecks().contains(check.name())) {
          mistakeTasks.add(createTimelineTask(variant, check));
          codeTasks.addAll(createCodeTasks(variant, check));
        } else if (variant.failingChecks().isEmpty()) {
          otherTasks.add(createTimelineTask(variant, check));
        }
      }
    }
    Stream.of(mistakeTasks, otherTasks, codeTasks)
        .forEach(list -> Collections.shuffle(list, random));
    // Further questions about the same few methods would overlap, so they are tried last.
    List<QuestionTask> lateTasks = new ArrayList<>();
    while (codeTasks.size() > MAX_EARLY_CODE_TASKS) {
      lateTasks.add(codeTasks.removeLast());
    }
    List<List<QuestionTask>> rotation =
        new ArrayList<>(List.of(mistakeTasks, mistakeTasks, otherTasks, codeTasks, codeTasks));
    Collections.shuffle(rotation, random);
    while (rotation.stream().anyMatch(list -> !list.isEmpty())) {
      for (List<QuestionTask> list : rotation) {
        if (!list.isEmpty()) {
          tasks.add(list.removeLast());
        }
      }
    }
    tasks.addAll(lateTasks);
  }

  boolean hasRaces() {
    return !races.isEmpty();
  }

  List<QuestionTask> getTasks() {
    return tasks;
  }

  private List<QuestionTask> createCodeTasks(CodeVariant mistake, DeclaredCheck check) {
    List<String> paths = mistake.listChangedPaths(variants.reference());
    if (paths.size() != 1 || !mistake.listJavaPaths(variants.exercise()).containsAll(paths)) {
      return List.of();
    }
    Function<TrialRunner, VariantComparison> comparison =
        runner -> new VariantComparison(variants, paths.getFirst(), check, runner);
    return List.of(
        (runner, random) ->
            new FixQuestions(comparison.apply(runner), random).generate(mistake).stream().toList(),
        (runner, random) ->
            new ImplementationQuestions(comparison.apply(runner), random)
                .generate(mistake).stream().toList());
  }

  private QuestionTask createTimelineTask(CodeVariant variant, DeclaredCheck check) {
    return (runner, random) -> {
      RaceSample sample = sampleRace(variant, check, runner);
      if (sample.schedules().isEmpty()) {
        return List.of();
      }
      SampledRace race = createSampledRace(variant, sample);
      List<Question> questions = new ArrayList<>(new ScheduleQuestions(race).generate());
      questions.addAll(new IsolationQuestions(race, random).generate());
      findExceptionType(race, check, runner)
          .ifPresent(
              type -> questions.addAll(new ExceptionQuestions(race, type, random).generate()));
      questions.addAll(new FinalRowsQuestions(race, random).generate());
      questions.addAll(new StatementResultQuestions(race, random).generate());
      return questions;
    };
  }

  /** A mistake may never throw, so the reference shows which exception the actors let through. */
  private Optional<String> findExceptionType(
      SampledRace race, DeclaredCheck check, TrialRunner runner) throws InterruptedException {
    Optional<String> ownType = ExceptionQuestions.findExceptionType(race.sample());
    return ownType.isPresent() || !ExceptionQuestions.hasCompleteCode(race)
        ? ownType
        : ExceptionQuestions.findExceptionType(sampleRace(variants.reference(), check, runner));
  }

  private RaceSample sampleRace(CodeVariant variant, DeclaredCheck check, TrialRunner runner)
      throws InterruptedException {
    boolean isReference = variant.equals(variants.reference());
    RaceSample sample = isReference ? referenceSamples.get(check) : null;
    if (sample == null) {
      sample = runner.sampleRace(variants.exercise(), variant, check);
    }
    if (isReference) {
      referenceSamples.put(check, sample);
    }
    return sample;
  }

  private SampledRace createSampledRace(CodeVariant variant, RaceSample sample) {
    List<SourceMember> members = parseMembers(variant);
    CodeVariant base =
        variant.equals(variants.reference())
            ? new CodeVariant(
                    variant.sources().withStarters(List.of(variants.exercise())), List.of())
                .compact(variants.exercise())
            : variants.reference();
    List<List<String>> baseTexts = parseMembers(base).stream().map(SourceMember::lines).toList();
    return new SampledRace(
        variants.exercise().id(),
        sample,
        members,
        members.stream().filter(member -> !baseTexts.contains(member.lines())).toList(),
        variants.others().isEmpty());
  }

  private List<SourceMember> parseMembers(CodeVariant variant) {
    return variant.listJavaPaths(variants.exercise()).stream()
        .flatMap(path -> SourceMember.parseAll(path, variant.getText(path)).stream())
        .toList();
  }
}
