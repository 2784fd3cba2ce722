package lockstep.course;

import java.util.List;

/** A group of checks that scores only when all of them pass. Steps are numbered from 1. */
public record ExerciseStep(int number, String title, int points, List<String> hints) {}
