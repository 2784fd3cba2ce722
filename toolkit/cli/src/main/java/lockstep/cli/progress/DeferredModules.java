package lockstep.cli.progress;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import lockstep.course.Course;
import lockstep.course.CourseModule;
import lockstep.course.ExerciseFile;
import lockstep.course.ModuleLibraries;
import lockstep.course.backup.ContentDigest;

/**
 * Finds the modules that {@code check} skips unless they are selected. A student in an earlier
 * module should not have to download and start their libraries only to see the starters fail.
 */
public final class DeferredModules {
  private DeferredModules() {}

  /** Returns the modules after the first that have libraries of their own and no edited file. */
  public static List<CourseModule> findDeferred(Course course) throws IOException {
    List<CourseModule> deferred = new ArrayList<>();
    for (CourseModule module : course.modules().subList(1, course.modules().size())) {
      if (!ModuleLibraries.of(module).isEmpty() && !isStarted(module)) {
        deferred.add(module);
      }
    }
    return deferred;
  }

  private static boolean isStarted(CourseModule module) throws IOException {
    for (ExerciseFile file : module.getExerciseFiles()) {
      if (!ContentDigest.computeDigest(file.workingCopy())
          .equals(ContentDigest.computeDigest(file.starter()))) {
        return true;
      }
    }
    return false;
  }
}
