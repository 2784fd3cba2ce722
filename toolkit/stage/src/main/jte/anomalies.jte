@import java.util.List
@import lockstep.race.anomaly.Anomaly
@import lockstep.race.anomaly.IsolationLevel
@import lockstep.stage.web.AnomaliesPage
@param String databaseName
@param List<Anomaly.AnomalyResult> results
@param Anomaly.AnomalyResult selected
<form class="view-state" hidden><input type="hidden" name="cell" value="${AnomaliesPage.getCellId(selected)}"></form>
<section class="panel matrix" aria-label="Isolation levels">
  <header><h2>Anomalies by isolation level on ${databaseName}</h2><span class="tools">@template.maximizeButton()</span></header>
  <div class="scroll">
    <table hx-target="#anomalies" hx-sync="#anomalies:replace">
      <thead><tr><td></td>@for(IsolationLevel level : IsolationLevel.values())<th scope="col">${level.getSqlName()}</th>@endfor</tr></thead>
      <tbody>
        @for(Anomaly anomaly : Anomaly.values())
          <tr>
            <th scope="row">${anomaly.getDisplayName()} <small>${anomaly.getCode()}</small></th>
            @for(Anomaly.AnomalyResult cell : results)
              @if(cell.anomaly() == anomaly)
                <td><button id="${AnomaliesPage.getCellId(cell)}" class="${cell.occurs() ? "failed" : "passed"}" aria-pressed="${String.valueOf(cell.equals(selected))}" hx-get="/stage/anomalies?cell=${AnomaliesPage.getCellId(cell)}">${cell.occurs() ? "✗ occurs" : "✓ safe"}</button></td>
              @endif
            @endfor
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
</section>
@template.timeline(timeline = selected.timeline(), id = "anomaly", emptyText = Anomaly.HIDDEN_TIMELINE_MESSAGE, footer = @`
  !{String cell = selected.anomaly().getDisplayName() + " at " + selected.isolation().getSqlName();}
  @if(selected.occurs())
    <p class="banner failed" role="status"><strong>✗ ${cell}:</strong> ${selected.explanation()}</p>
  @else
    <p class="banner passed" role="status"><strong>✓ No ${cell}.</strong> ${selected.explanation()} This timeline is one example; ${selected.searchSummary()} were explored.</p>
  @endif
`)
