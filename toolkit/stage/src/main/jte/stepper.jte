@import java.util.List
@import lockstep.race.Run
@import lockstep.race.Verdict
@import lockstep.stage.stepper.StepperView
@import lockstep.stage.stepper.StepperPosition
@import lockstep.stage.stepper.SteppableRace
@import lockstep.stage.web.StepperPage
@param List<SteppableRace> races
@param StepperView view
!{StepperPosition position = view.position();}
!{StepperPosition saved = view.savedPosition();}
<form id="position" class="view-state" hidden>
  <input type="hidden" name="race" value="${view.race().getId()}">
  <input type="hidden" name="schedule" value="${saved.schedule()}">
  <input type="hidden" name="stepCount" value="${saved.stepCount()}">
  <input type="hidden" name="complete" value="${String.valueOf(saved.isComplete())}">
  <input type="hidden" name="replayToken" value="${saved.replayToken().orElse(null)}">
</form>
<div class="toolbar" hx-target="#scheduler" hx-sync="#scheduler:replace">
  <select id="race" name="race" aria-label="Race" hx-get="/stage/scheduler">
    @for(SteppableRace race : races)
      <option value="${race.getId()}" selected="${race.getId().equals(view.race().getId())}">${race.exercise().id()} · ${race.name()}</option>
    @endfor
  </select>
  <button id="restart" data-key="0" hx-get="${StepperPage.createUrl(view.race(), position.withStepCount(0))}" disabled="${position.stepCount() == 0}">Start over</button>
  <button id="back" data-key="arrowleft" hx-get="${StepperPage.createUrl(view.race(), position.withStepCount(position.stepCount() - 1))}" disabled="${position.stepCount() == 0}">← Back</button>
  <button id="forward" data-key="arrowright" hx-get="${StepperPage.createUrl(view.race(), position.withStepCount(position.stepCount() + 1))}" disabled="${view.nextActor().isEmpty()}">Forward →</button>
  @if(!view.race().exercise().solutionIsSchedule())
    <button id="failing-schedule" class="primary" hx-get="${StepperPage.createUrl(view.race(), StepperPosition.START)}&findFailure">Show a failing schedule</button>
  @endif
</div>
@template.timeline(timeline = view.timeline(), id = "race", emptyText = view.outcome().isEmpty() ? "No statement has run yet. Choose the first actor." : "No statement has run.", footer = @`
  @if(view.isAdapted())
    <p id="adapted" class="schedule-note">The current code cannot follow the schedule ${position.schedule()} exactly, so it ran ${view.executedSchedule()}.</p>
  @endif
  @if(position.hasFaults())
    <p id="faults" class="schedule-note">
      This schedule injects a JDBC failure.@if(position.stepCount() == 0) Forward replays it. Choosing an actor removes it.@endif
      <button id="remove-faults" hx-get="${StepperPage.createUrl(view.race(), position.withoutFaults())}" hx-target="#scheduler" hx-sync="#scheduler:replace">Remove the failure</button>
    </p>
  @endif
  @if(view.notice().isPresent())<p class="banner info" role="status">${view.notice().get()}</p>@endif
  @if(view.outcome().isEmpty())
    <div class="columns" hx-target="#scheduler" hx-sync="#scheduler:drop">
      @for(int actor = 0; actor < view.actors().size(); actor++)
        !{Run.Position next = view.actors().get(actor);}
        <button id="actor-${actor}" class="next actor-${actor}" data-key="${actor + 1}" hx-get="${StepperPage.createUrl(view.race(), view.getPositionAfter(actor))}" disabled="${next.status() != Run.Status.READY}">
          @if(next.status() == Run.Status.READY)
            <b><kbd>${actor + 1}</kbd> ${next.name()} runs</b>
            @template.statement(sql = next.detail())
          @else
            <b>${next.name()} ${next.status() == Run.Status.DONE ? "has finished" : next.detail()}</b>
          @endif
        </button>
      @endfor
    </div>
  @elseif(view.outcome().get().verdict() == Verdict.SET_UP_FAILED)
    <p class="banner failed" role="status"><strong>✗ The race could not start.</strong> ${view.outcome().get().message()}</p>
  @elseif(view.outcome().get().verdict() == Verdict.NO_STEPS)
    <p class="banner failed" role="status"><strong>✗ There is nothing to schedule.</strong> ${view.outcome().get().message()}</p>
  @elseif(view.outcome().get().passed())
    <p class="banner passed" role="status"><strong>✓ The check passes for this schedule:</strong> ${view.race().name()}.</p>
  @else
    <p class="banner failed" role="status"><strong>✗ This schedule fails.</strong> ${view.outcome().get().message()}</p>
  @endif
`)
<section class="panel" aria-label="Committed rows">
  <header><h2>Committed rows</h2><span class="tools">@template.maximizeButton()</span></header>
  <div class="scroll" tabindex="0">@template.tables(tables = view.tables().stream().filter(table -> !table.rows().isEmpty()).toList())</div>
</section>
