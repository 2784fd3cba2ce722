@import java.util.List
@import lockstep.runner.CheckResult
@import lockstep.course.ExerciseDefinition
@import lockstep.course.ExerciseStep
@import lockstep.stage.reload.BackgroundCheckRunner
@param List<ExerciseDefinition> exercises
@param BackgroundCheckRunner.CheckState checks
<select id="exercise" name="exercise" aria-label="Exercise" hx-post="/stage/checks" hx-swap="none">
  @for(ExerciseDefinition exercise : exercises)
    <option value="${exercise.id()}" selected="${exercise.equals(checks.exercise())}">${exercise.id()} ${exercise.title()}</option>
  @endfor
</select>
<div class="${checks.running() ? "stale" : null}">
  @if(checks.error().isPresent())
    <pre>${checks.error().get()}</pre>
  @elseif(checks.results().isEmpty())
    <p class="empty">Checking…</p>
  @else
    @for(ExerciseStep step : checks.exercise().steps())
      <h3 data-step="${step.number()}" class="${checks.isPassed(step) ? "passed" : "failed"}">Step ${step.number()} <small>${step.title()}</small></h3>
      @for(CheckResult check : checks.results())
        @if(check.step() == step.number() && check.isPassed())
          <p class="check passed"><b aria-label="passed">✓</b> <span>${check.name()} <small>${check.searchSummary().orElse("")}</small></span></p>
        @elseif(check.step() == step.number())
          <details data-check="${checks.exercise().id()} ${check.name()}">
            <summary class="check failed"><b aria-label="${check.isIncomplete() ? "incomplete" : "failed"}">${check.isIncomplete() ? "?" : "✗"}</b> <span>${check.name()}</span></summary>
            <pre class="failure-message">${check.message()}</pre>
            @if(check.raceTrace().isPresent())
              <pre class="race-timeline">${check.raceTrace().get().timeline().toString()}</pre>
              <small>Replay: <code class="replay-token">${check.raceTrace().get().replayToken()}</code></small>
            @endif
          </details>
        @endif
      @endfor
    @endfor
  @endif
</div>
