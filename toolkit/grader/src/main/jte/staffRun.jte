@import lockstep.grader.model.CheckRecord
@import lockstep.grader.model.ExerciseGrade
@import lockstep.grader.model.ExerciseRun
@param ExerciseGrade exercise
@param ExerciseRun run
!{String problem = run.problem() + run.staffProblem();}
@if(problem.isEmpty())
  @template.steps(exercise = exercise, run = run, messageSelector = CheckRecord::revealConfidentialText)
@elseif(run.checks().isEmpty())
  <p class="muted">${problem}</p>
@else
  @template.message(problem)
@endif
