package lockstep.quiz;

import java.util.List;
import lockstep.course.Course;
import lockstep.course.ExerciseDefinition;
import lockstep.course.ModuleSources;

/**
 * The code from which the questions about one exercise are generated. A question shows no other
 * code.
 *
 * @param reference the solution, or a student's code
 * @param others the mistakes and alternatives, or the starter
 */
public record ExerciseVariants(
    ExerciseDefinition exercise, CodeVariant reference, List<CodeVariant> others) {

  /** Uses only what a student has: the working files and the starter. */
  public static ExerciseVariants readWorkingFiles(Course course, ExerciseDefinition exercise) {
    ModuleSources working = ModuleSources.readWorkingTree(course.getModuleOf(exercise));
    return new ExerciseVariants(
        exercise,
        new CodeVariant(working, List.of()),
        List.of(new CodeVariant(working.withStarters(List.of(exercise)), List.of())));
  }

  ExerciseVariants compact() {
    CodeVariant compacted = reference.compact(exercise);
    return new ExerciseVariants(
        exercise,
        compacted,
        others.stream()
            .map(variant -> variant.compact(exercise))
            .filter(variant -> !variant.listChangedPaths(compacted).isEmpty())
            .toList());
  }
}
