package lockstep.race.internal.scheduler;

import lockstep.race.internal.dependency.StepEffects;

/**
 * What happened between two choices of the scheduler.
 *
 * @param affectedActors a bit mask of the chosen actor and those that the step woke
 * @param isRegular whether the step starts where a schedule letter does without a stop
 * @param startsAtStatement whether the step's SQL was known before the step
 */
public record ExecutedStep(
    int actor,
    int affectedActors,
    boolean isRegular,
    boolean startsAtStatement,
    StepEffects effects) {}
