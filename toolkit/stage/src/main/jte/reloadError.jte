@import lockstep.stage.reload.SourceReloader
@param SourceReloader.ReloadStatus status
@if(status.error().isPresent())
  <div class="banner failed" role="alert">
    <strong>✗ ${status.version() == 0 ? "The application cannot start." : "This version cannot be deployed. The previous version is still running."}</strong>
    <pre tabindex="0">${status.error().get()}</pre>
  </div>
@endif
