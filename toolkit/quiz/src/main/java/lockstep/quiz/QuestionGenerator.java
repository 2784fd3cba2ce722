package lockstep.quiz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lockstep.io.Sha256;
import lockstep.runner.OrderedParallelExecutor;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.runner.process.WorkerJvmConfig;

/**
 * Runs trials until it has enough questions. The result depends on the code and the seed, but not
 * on the number of threads.
 */
public final class QuestionGenerator {
  private static final int ROUNDS_PER_BATCH = 16;

  /** An exercise's task with the given index. */
  private record TaskId(int exerciseIndex, int round) {}

  private final List<ExerciseVariants> exercises;
  private final long seed;
  private final Predicate<Question> filter;
  private final Map<Integer, ExercisePlan> plans = new ConcurrentHashMap<>();
  private final BlockingQueue<TrialRunner> idleRunners = new LinkedBlockingQueue<>();
  private final QuestionSelector selector = new QuestionSelector();
  private volatile boolean hasEnoughQuestions;

  /**
   * Creates a generator for one call of {@link #generate}.
   *
   * @param filter accepts the questions that may be returned
   */
  public QuestionGenerator(
      List<ExerciseVariants> exercises, long seed, Predicate<Question> filter) {
    // A timeline would disclose the solution of an exercise whose task is to find a schedule.
    this.exercises =
        new ArrayList<>(
            exercises.stream()
                .filter(variants -> !variants.exercise().solutionIsSchedule())
                .toList());
    this.seed = seed;
    this.filter = filter;
    Collections.shuffle(this.exercises, createRandom(seed, "exercises"));
  }

  /** Returns a generator of random numbers that is independent for each {@code purpose}. */
  public static Random createRandom(long seed, String purpose) {
    return new Random(Long.parseUnsignedLong(Sha256.hash(seed + purpose).substring(0, 16), 16));
  }

  /**
   * Returns {@code count} distinct questions, or all that exist if there are fewer. The code runs
   * in new worker JVMs with {@code jvmConfig}, one for each thread.
   */
  public List<Question> generate(
      int count, ModuleCompiler compiler, WorkerJvmConfig jvmConfig, int threadCount)
      throws InterruptedException {
    try {
      for (int i = 0; i < threadCount; i++) {
        idleRunners.add(new TrialRunner(compiler, jvmConfig));
      }
      for (int round = 0; !hasEnoughQuestions && hasTask(round); round += ROUNDS_PER_BATCH) {
        OrderedParallelExecutor.<TaskId, List<Question>>run(
            listTasks(round),
            threadCount,
            this::runTask,
            group -> {
              if (!hasEnoughQuestions) {
                selector.addGroup(group);
                hasEnoughQuestions = selector.canSelect(count);
              }
            });
      }
    } finally {
      idleRunners.forEach(TrialRunner::close);
    }
    Random random = createRandom(seed, "choices");
    return selector.finish(count).stream()
        .map(question -> question.withShuffledChoices(random))
        .toList();
  }

  /** Returns whether {@link #generate} found a race check. */
  public boolean hasFoundRace() {
    return plans.values().stream().anyMatch(ExercisePlan::hasRaces);
  }

  private boolean hasTask(int round) {
    return round == 0 || plans.values().stream().anyMatch(plan -> plan.getTasks().size() > round);
  }

  private List<TaskId> listTasks(int firstRound) {
    return IntStream.range(firstRound, firstRound + ROUNDS_PER_BATCH)
        .boxed()
        .flatMap(round -> IntStream.range(0, exercises.size()).mapToObj(i -> new TaskId(i, round)))
        .toList();
  }

  private List<Question> runTask(TaskId id) throws InterruptedException {
    if (hasEnoughQuestions) {
      return List.of();
    }
    TrialRunner runner = idleRunners.take();
    try {
      ExerciseVariants variants = exercises.get(id.exerciseIndex());
      ExercisePlan plan = plans.get(id.exerciseIndex());
      if (plan == null) {
        // Two threads may both create the plan. They create equal ones.
        plan = new ExercisePlan(variants, runner, createRandom(seed, variants.exercise().id()));
        plans.put(id.exerciseIndex(), plan);
      }
      if (id.round() >= plan.getTasks().size()) {
        return List.of();
      }
      Random random = createRandom(seed, variants.exercise().id() + "/" + id.round());
      return plan.getTasks().get(id.round()).run(runner, random).stream().filter(filter).toList();
    } finally {
      idleRunners.add(runner);
    }
  }
}
