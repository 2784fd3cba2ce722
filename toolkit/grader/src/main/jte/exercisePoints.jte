@import lockstep.grader.model.ExerciseGrade
@import lockstep.grader.model.StudentGrade
@param ExerciseGrade exercise
@param StudentGrade grade
${grade.exercisePoints().containsKey(exercise.id()) ? grade.formatPoints(exercise.id()) : String.valueOf(exercise.points())} <span class="muted">/ ${exercise.maxPoints()}</span>
