@import lockstep.race.timeline.Timeline
@param Timeline timeline
<table class="steps" border="1" cellpadding="4">
<tr><th scope="col">#</th>@for(String actor : timeline.actors())<th scope="col">${actor}</th>@endfor</tr>
@for(Timeline.Event event : timeline.events())
<tr>
<td>@if(event.number() > 0)${event.number()}@endif</td>
@for(int actor = 0; actor < timeline.actors().size(); actor++)
<td>@if(actor == event.actor())
@if(event.number() > 0)<code>${event.text()}</code>@else<i>${event.text()}</i>@endif
@if(!event.source().isEmpty())<small>(${event.source()})</small>@endif
@if(!event.outcome().isEmpty())<b>→&nbsp;${event.outcome()}</b>@endif
@endif</td>
@endfor
</tr>
@endfor
</table>
