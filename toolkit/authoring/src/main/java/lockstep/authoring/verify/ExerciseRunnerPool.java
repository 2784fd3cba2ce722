package lockstep.authoring.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.runner.ExerciseRunner;
import lockstep.runner.OrderedParallelExecutor;
import lockstep.runner.compile.ModuleCompiler;

/** Processes exercises in parallel, and reuses the runners so that their workers stay warm. */
public final class ExerciseRunnerPool {
  private static final int THREAD_COUNT = Math.min(4, Runtime.getRuntime().availableProcessors());

  /** Computes the result for one exercise. It has exclusive use of the runner. */
  public interface ExerciseTask<R> {
    R run(ExerciseRunner runner, ExerciseDefinition exercise) throws InterruptedException;
  }

  private ExerciseRunnerPool() {}

  /**
   * Runs {@code task} for each exercise.
   *
   * @param progressListener receives each result, in the order of {@code exercises}
   */
  public static <R> List<R> processExercises(
      Course course,
      ModuleCompiler compiler,
      List<ExerciseDefinition> exercises,
      ExerciseTask<R> task,
      Consumer<R> progressListener)
      throws InterruptedException {
    List<R> results = new ArrayList<>();
    BlockingQueue<ExerciseRunner> idleRunners = new LinkedBlockingQueue<>();
    try {
      for (int i = 0; i < THREAD_COUNT; i++) {
        idleRunners.add(new ExerciseRunner(course, compiler));
      }
      OrderedParallelExecutor.<ExerciseDefinition, R>run(
          exercises,
          THREAD_COUNT,
          exercise -> {
            ExerciseRunner runner = idleRunners.take();
            try {
              return task.run(runner, exercise);
            } finally {
              idleRunners.add(runner);
            }
          },
          progressListener.andThen(results::add));
    } finally {
      idleRunners.forEach(ExerciseRunner::close);
    }
    return results;
  }
}
