@import lockstep.race.timeline.Timeline
@import lockstep.runner.worker.TimelineCodec
@param Timeline timeline
<div class="timeline" style="--actor-count: ${timeline.actors().size()}">
  <p class="actors" aria-hidden="true">
    @for(int index = 0; index < timeline.actors().size(); index++)<b class="actor-${index % 4}">${timeline.actors().get(index)}</b>@endfor
  </p>
  <ol>
    @for(var event : TimelineCodec.omitMiddleEvents(timeline.events(), 25))
      <li class="${event.kind()} actor-${event.actor() % 4}" style="--column: ${event.actor() + 2}">
        <span class="number">@if(event.number() > 0)${event.number()}@endif</span>
        <div>
          <b class="actor">${timeline.actors().get(event.actor())}</b>
          <code>${event.text()}</code>
          @if(!event.outcome().isEmpty())<span class="outcome">→ ${event.outcome()}</span>@endif
          @if(!event.source().isEmpty())<span class="source">${event.source()}</span>@endif
        </div>
      </li>
    @endfor
  </ol>
</div>
