@import java.util.List
@import java.util.Locale
@import lockstep.stage.data.SqlLog
@param List<SqlLog.LogEntry> entries
@if(entries.isEmpty())
  <p class="empty">Each statement appears here, in the column of the user who caused it.</p>
@else
  <ol class="log" data-fit="height">
    @for(SqlLog.LogEntry entry : entries)
      !{boolean hasPane = entry.getUser().equals("alice") || entry.getUser().equals("bob");}
      <li class="${entry.getKind().name().toLowerCase(Locale.ROOT)} ${hasPane ? entry.getUser() : "other"} ${entry.isAfterRedirect() ? "after-redirect" : ""}" title="${entry.isAfterRedirect() ? entry.getText() : null}">
        @if(entry.getKind() == SqlLog.EntryKind.REQUEST)
          <span class="${hasPane ? "visually-hidden" : "user-name"}">${entry.getUser()}</span>
          <span class="path">${entry.getText()}</span>
          <span class="status ${entry.getOutcome().compareTo("400") < 0 ? "" : "http-error"}">${entry.getOutcome()}</span>
        @else
          @template.statement(sql = entry.getText())
          @template.outcome(text = entry.getOutcome())
        @endif
      </li>
    @endfor
  </ol>
@endif
