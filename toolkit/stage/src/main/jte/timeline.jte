@import gg.jte.Content
@import java.util.Locale
@import lockstep.race.timeline.Timeline
@param Timeline timeline
@param String id
@param String emptyText
@param Content footer
<section class="panel timeline" aria-label="Timeline" data-actors="${timeline.actors().size()}">
  <header class="columns">
    @for(int actor = 0; actor < timeline.actors().size(); actor++)
      <span class="user-name actor-${actor}">${timeline.actors().get(actor)}</span>
    @endfor
    <span class="tools">
      <button class="plain" popovertarget="${id}-mermaid">Mermaid</button>
      @template.maximizeButton()
    </span>
  </header>
  <div class="scroll" tabindex="0" data-auto-scroll>
    @if(timeline.events().isEmpty())<p class="empty">${emptyText}</p>@endif
    <ol class="steps" data-fit="height">
      @for(Timeline.Event event : timeline.events())
        <li class="columns">
          <span class="count">@if(event.number() > 0)${event.number()}@endif</span>
          <div class="step actor-${event.actor()} ${event.kind().name().toLowerCase(Locale.ROOT)}">
            <span class="visually-hidden">${timeline.actors().get(event.actor())}:</span>
            @if(event.kind() == Timeline.Kind.NOTE || event.kind() == Timeline.Kind.WAKE)
              <em>${event.text()}</em>
            @else
              @template.statement(sql = event.text())
            @endif
            @template.outcome(text = event.outcome())
            <small>${event.source()}</small>
          </div>
        </li>
      @endfor
    </ol>
  </div>
  <footer>${footer}</footer>
  <div id="${id}-mermaid" popover>
    <h2>This timeline as a Mermaid diagram</h2>
    <pre tabindex="0">${timeline.toMermaid()}</pre>
    <button class="primary" data-action="copyDiagram">Copy</button>
  </div>
</section>
