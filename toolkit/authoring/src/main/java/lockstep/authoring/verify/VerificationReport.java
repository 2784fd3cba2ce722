package lockstep.authoring.verify;

import java.util.List;
import lockstep.course.ExerciseDefinition;

/**
 * The result of verifying one exercise.
 *
 * @param problems one message per violated rule; empty if the exercise is valid
 */
public record VerificationReport(
    ExerciseDefinition exercise, int mistakeCount, int alternativeCount, List<String> problems) {}
