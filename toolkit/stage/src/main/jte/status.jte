@import lockstep.stage.reload.BackgroundCheckRunner
@import lockstep.stage.reload.SourceReloader
@param String label
@param SourceReloader.ReloadStatus status
@param BackgroundCheckRunner.CheckState checks
<span class="code" data-version="${status.version()}">${label}@if(status.version() > 1) <b>v${status.version()}</b>@endif</span>
<button id="score" data-action="showChecks" class="score ${checks.running() ? "running" : checks.isPassed() ? "passed" : "failed"}" title="Show the checks">
  @if(checks.running())
    ${checks.exercise().id()} checking…
  @else
    ${checks.isPassed() ? "✓" : "✗"} ${checks.exercise().id()}@if(!checks.results().isEmpty()): ${checks.countPassedChecks()} of ${checks.results().size()}@endif
  @endif
</button>
