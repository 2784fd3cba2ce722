@import lockstep.grader.model.CheckRecord
@param CheckRecord check
@param CheckRecord studentCheck
!{String state = check.isPassed() ? "passed" : check.isConclusiveFailure() ? "failed" : check.wasRun() ? "incomplete" : "skipped";}
<li class="${state}">
  <span class="status-icon ${state}" role="img" aria-label="${state}"></span>
  <div>
    <span class="name">${check.name()}</span>
    @if(check.hidden())<span class="tag">hidden</span>@endif
    @if(!check.wasRun())<span class="tag">not run</span>@endif
    @if(check.isIncomplete())<span class="tag">incomplete</span>@endif
    @if(!check.isPassed())
      @if(studentCheck.timeline() != null)@template.timeline(studentCheck.timeline())@endif
      @if(studentCheck.wasRun() && !studentCheck.message().isEmpty())@template.message(studentCheck.message())@endif
      @if(studentCheck.replayToken() != null)<p class="muted">Replay: <code>${studentCheck.replayToken()}</code></p>@endif
      @if(!studentCheck.output().isEmpty())<p class="muted">The code printed:</p>@template.message(studentCheck.output())@endif
    @endif
  </div>
</li>
