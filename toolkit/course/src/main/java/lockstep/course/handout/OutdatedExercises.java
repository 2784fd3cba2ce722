package lockstep.course.handout;

import java.nio.file.Files;
import java.util.List;
import lockstep.course.Course;
import lockstep.course.CourseLayout;
import lockstep.course.ExerciseDefinition;
import lockstep.course.SourceRoot;

/**
 * The exercises of a student's copy whose checks are from release 1.0, although a later handout has
 * replaced the toolkit. Those checks use test helpers that the toolkit no longer has.
 */
public final class OutdatedExercises {
  private OutdatedExercises() {}

  /** Returns the outdated ones of {@code exercises}. A 1.0 handout has no originals. */
  public static List<ExerciseDefinition> findOutdated(
      Course course, List<ExerciseDefinition> exercises) {
    boolean hasLaterHandout =
        course.modules().stream()
            .anyMatch(
                module ->
                    Files.isDirectory(
                        module.directory().resolve(CourseLayout.ORIGINALS_DIRECTORY)));
    return !hasLaterHandout
        ? List.of()
        : exercises.stream()
            .filter(
                exercise ->
                    !HandoutOriginals.hasOriginal(
                        course,
                        exercise.moduleName()
                            + "/"
                            + SourceRoot.TEST.toSourcePath(exercise.testClassName())))
            .toList();
  }

  /** Returns a message that states the cause and the remedy. */
  public static String formatMessage(Course course, List<ExerciseDefinition> outdatedExercises) {
    String selection = course.formatSelection(outdatedExercises, ",");
    List<ExerciseDefinition> wholeModules =
        outdatedExercises.stream()
            .flatMap(exercise -> course.getModuleOf(exercise).exercises().stream())
            .toList();
    return """
        The checks of %s cannot run: they are from release 1.0, and a later handout has updated the toolkit.
        Your files are unchanged, and you can still pack and submit them.
        Ask your instructor for a new handout that includes %s, and run: ./lockstep update HANDOUT.zip"""
        .formatted(selection, course.formatSelection(wholeModules, ","));
  }
}
