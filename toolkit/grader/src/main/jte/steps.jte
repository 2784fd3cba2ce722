@import java.util.function.UnaryOperator
@import lockstep.grader.model.CheckRecord
@import lockstep.grader.model.ExerciseGrade
@import lockstep.grader.model.ExerciseRun
@param ExerciseGrade exercise
@param ExerciseRun run
@param UnaryOperator<CheckRecord> messageSelector
@for(var step : exercise.steps())
  !{boolean passed = run.passedSteps().contains(step.number());}
  <details open="${!passed}">
    <summary>
      <span class="status-icon ${passed ? "passed" : "failed"}" role="img" aria-label="${passed ? "passed" : "failed"}"></span>
      <span class="title">${step.title()}</span>
      <span class="points">${passed ? step.maxPoints() : 0} <span class="muted">/ ${step.maxPoints()}</span></span>
    </summary>
    <ul class="checks">
      @for(var check : run.getStepChecks(step.number()))
        @template.check(check = check, studentCheck = messageSelector.apply(check))
      @endfor
    </ul>
  </details>
@endfor
