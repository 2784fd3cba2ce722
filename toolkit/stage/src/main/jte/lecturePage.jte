@import java.time.Duration
@import java.util.List
@import lockstep.stage.reload.SourceSelection
@import lockstep.stage.web.ClockFormatter
@import lockstep.support.page.Link
@param SourceSelection selection
@param List<Link> panels
@param List<Duration> clockSteps
@param long restartVersion
<!DOCTYPE html>
<html lang="en" data-restart="${restartVersion}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"allowEval":false,"historyEnabled":false,"includeIndicatorStyles":false,"defaultSettleDelay":0}'>
  <title>${selection.module().title()} · Lockstep</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/frame/palette.css">
  <link rel="stylesheet" href="/stage/layout.css">
  <link rel="stylesheet" href="/stage/content.css">
  <script src="/stage/htmx.js"></script>
  <script src="/stage/panes.js"></script>
  <script src="/stage/stage.js"></script>
</head>
<body>
<header class="top-bar">
  <h1><span class="number">${"%02d".formatted(selection.module().number())}</span> ${selection.module().title()}</h1>
  <nav role="tablist" aria-label="View" class="views">
    @template.tab(id = "users", label = "Two users", key = "u", selected = true)
    @template.tab(id = "scheduler", label = "You are the scheduler", key = "s")
    @template.tab(id = "anomalies", label = "Anomalies", key = "i")
  </nav>
  <div id="status" role="status" hx-get="/stage/status" hx-trigger="code from:body, checks from:body"></div>
  <button hx-post="/stage/reset" hx-swap="none">Reset data</button>
  <button class="icon" data-action="toggleTheme" data-key="d" aria-label="Switch theme" title="Switch theme (D)">
    <svg viewBox="0 0 16 16" aria-hidden="true"><circle cx="8" cy="8" r="6"/><path d="M8 2a6 6 0 010 12z" fill="currentColor"/></svg>
  </button>
  <button class="icon" popovertarget="keys" data-key="?" aria-label="Keys" title="Keys (?)">?</button>
</header>
<p id="offline" class="banner failed" role="alert" hidden><strong>The lecture server has stopped.</strong> This page reconnects when you restart it.</p>
<div id="reload-error" hx-get="/stage/reload-error" hx-trigger="code from:body"></div>
<main>
  <div id="users" role="tabpanel" aria-label="Two users">
    @template.pane(user = "alice", key = "a")
    @template.pane(user = "bob", key = "b")
    <section class="panel" id="sql" aria-label="SQL">
      <header class="user-columns">
        <h2>SQL <span class="user-name alice">alice</span></h2>
        <span class="user-name bob">bob</span>
        <span class="tools">
          <button class="plain" hx-post="/stage/clear" hx-swap="none" data-key="x" title="Clear the SQL (X)">Clear</button>
          @template.maximizeButton()
        </span>
      </header>
      <div class="scroll" tabindex="0" data-auto-scroll hx-get="/stage/sql" hx-trigger="data from:body"></div>
    </section>
    <section class="panel" id="side" aria-label="Tables and checks">
      <header>
        <nav role="tablist" aria-label="Panel">
          @template.tab(id = "tables", label = "Tables", key = "t", selected = true)
          @for(int i = 0; i < panels.size(); i++)
            @template.tab(id = "panel-" + i, label = panels.get(i).label(), key = i == 0 ? "m" : null)
          @endfor
          @template.tab(id = "checks", label = "Checks", key = "c")
        </nav>
        <span class="tools">
          @if(!clockSteps.isEmpty())
            <%-- Only the time is refreshed, because replacing a button would drop a click on it. --%>
            <span id="clock">
              <time hx-get="/stage/clock" hx-trigger="data from:body"></time>
              @for(Duration step : clockSteps)
                <button hx-post="/stage/clock?millis=${step.toMillis()}" hx-swap="none" hx-sync="this:queue all" title="Advance the clock">+${ClockFormatter.formatTime(step)}</button>
              @endfor
            </span>
          @endif
          @template.maximizeButton()
        </span>
      </header>
      <div id="tables" role="tabpanel" aria-label="Tables" class="scroll" tabindex="0" hx-get="/stage/tables" hx-trigger="data from:body"></div>
      @for(int i = 0; i < panels.size(); i++)
        <div id="panel-${i}" class="frame" role="tabpanel" aria-label="${panels.get(i).label()}" data-name="panel-${i}" data-title="${panels.get(i).label()}" data-panel="/as/lecturer${panels.get(i).path()}" hidden></div>
      @endfor
      <div id="checks" role="tabpanel" aria-label="Checks" class="scroll" tabindex="0" hx-get="/stage/checks" hx-trigger="checks from:body" hidden></div>
    </section>
  </div>
  <div id="scheduler" role="tabpanel" aria-label="You are the scheduler" hx-get="/stage/scheduler" hx-sync="this:queue last" hx-trigger="shown" data-refresh-on="code" hidden><p class="empty">Loading the races…</p></div>
  <div id="anomalies" role="tabpanel" aria-label="Anomalies" hx-get="/stage/anomalies" hx-trigger="shown once" hidden><p class="empty">Exploring each anomaly at each isolation level…</p></div>
</main>
<div id="keys" popover>
  <h2>Keys</h2>
  <dl>
    <dt><kbd>U</kbd> <kbd>S</kbd> <kbd>I</kbd></dt><dd>two users, the scheduler, isolation anomalies</dd>
    <dt><kbd>A</kbd> <kbd>B</kbd></dt><dd>focus alice's pane, focus bob's pane</dd>
    <dt><kbd>T</kbd> <kbd>M</kbd> <kbd>C</kbd></dt><dd>tables, the module's own panel, checks</dd>
    <dt><kbd>X</kbd></dt><dd>clear the SQL</dd>
    <dt><kbd>1</kbd> <kbd>2</kbd> <kbd>3</kbd></dt><dd>run that actor's next statement</dd>
    <dt><kbd>←</kbd> <kbd>→</kbd> <kbd>0</kbd></dt><dd>go back one statement, go forward again, start over</dd>
    <dt><kbd>F</kbd> <kbd>Esc</kbd></dt><dd>maximize the active panel, restore it</dd>
    <dt><kbd>D</kbd></dt><dd>switch between the light and dark theme</dd>
  </dl>
  <p>In a text field, press <kbd>Esc</kbd> first.</p>
</div>
</body>
</html>
