@import course.pessimistic.locks.Area
@import course.pessimistic.locks.Mode
@import course.pessimistic.web.LecturePanels
@import java.util.List
@import java.util.Locale
@param List<LecturePanels.LayerView> layerViews
@param List<LecturePanels.LockOutline> locks
<style>
  body:has(.map) { --gutter: 0.8rem; }
  .map-view { display: flex; flex-wrap: wrap; justify-content: center; align-items: flex-start; gap: 0.3rem 1rem; }
  .map { flex: 1 1 16rem; min-width: 0; max-height: 86vh; font-size: 2.2px; }
  .map text { fill: var(--foreground); text-anchor: middle; dominant-baseline: central; }
  .map .feature rect { fill: var(--background); stroke: var(--muted); stroke-width: 0.2; }
  .map .feature.base-layer rect { fill: var(--panel); }
  .map .outline { fill: currentColor; fill-opacity: 0.16; stroke: currentColor; stroke-width: 0.4; }
  .map .outline.shared { fill-opacity: 0.06; stroke-dasharray: 1.4 0.9; }
  .map .badge circle { fill: currentColor; }
  .map .badge text { fill: var(--background); font-size: 2px; font-weight: 700; }
  .legend { flex: 0 1 14rem; font-size: 0.9rem; }
  .legend p { margin: 0 0 0.25rem; color: inherit; }
  .legend small { display: block; color: var(--muted); }
  .map-view .alice { color: var(--alice); }
  .map-view .bob { color: var(--bob); }
  .map-view .muted { color: var(--muted); }
</style>
<div class="map-view">
  <svg class="map" viewBox="-0.5 -0.5 ${LecturePanels.MAP_WIDTH + 1} ${LecturePanels.MAP_HEIGHT + 1}" role="group" aria-label="The map and its locks">
    @for(LecturePanels.LayerView layerView : layerViews)
      !{boolean isBaseLayer = layerView == layerViews.getFirst();}
      @for(var feature : layerView.features())
        !{Area area = feature.shape();}
        <g class="feature ${isBaseLayer ? "base-layer" : ""}" transform="translate(${area.minX()} ${area.minY()})">
          <rect width="${area.width()}" height="${area.height()}"/>
          <%-- The nested svg element clips a name with unusually wide letters. --%>
          <svg width="${area.width()}" height="${area.height()}">
            <text x="${area.width() / 2.0}" y="${isBaseLayer ? area.height() - 3.0 : area.height() / 2.0}">${LecturePanels.abbreviateName(feature)}</text>
          </svg>
        </g>
      @endfor
    @endfor
    @for(LecturePanels.LockOutline lock : locks)
      !{Area area = lock.area();}
      <rect class="outline ${lock.colour()} ${lock.mode() == Mode.SHARED ? "shared" : "exclusive"}" stroke-dashoffset="${lock.number() * 0.8}" x="${area.minX()}" y="${area.minY()}" width="${area.width()}" height="${area.height()}"/>
    @endfor
    @for(LecturePanels.LockOutline lock : locks)
      !{Area badge = lock.badge();}
      <g class="badge ${lock.colour()}" transform="translate(${badge.minX() + badge.width() / 2.0} ${badge.minY() + badge.height() / 2.0})">
        <circle r="1.35"/>
        <text>${lock.number()}</text>
      </g>
    @endfor
  </svg>
  <div class="legend">
    <p class="muted">Topology: ${layerViews.getFirst().layer().topology().name().toLowerCase(Locale.ROOT)}</p>
    @for(LecturePanels.LockOutline lock : locks)
      <p class="${lock.colour()}"><b>${lock.number()}</b> <span class="lock">${lock.label()}</span> <small>${lock.area().toString()}</small></p>
    @endfor
    @for(LecturePanels.LayerView layerView : layerViews)
      @for(var feature : layerView.features())
        @if(!LecturePanels.abbreviateName(feature).equals(feature.name()))
          <p class="full-name">${feature.name()} <small>${feature.shape().toString()}</small></p>
        @endif
      @endfor
    @endfor
  </div>
</div>
