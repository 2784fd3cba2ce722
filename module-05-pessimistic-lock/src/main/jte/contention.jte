@import course.pessimistic.contention.ContentionBenchmark
@import course.pessimistic.contention.SimulationResult
@import java.util.List
@param ContentionBenchmark benchmark
@param int personCount
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 860 320" width="860" role="img" font-family="system-ui, sans-serif" font-size="14" fill="#172033">
<title>The minutes of a user's hour under each lock, as more users edit ${personCount} people</title>
<defs><pattern id="wasted" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="8" height="8" fill="#b01e28"/><rect width="2" height="8" fill="#d1565e"/></pattern></defs>
<rect width="860" height="320" rx="8" fill="#fff"/>
<text x="20" y="32" font-size="18" font-weight="700">Minutes of a user's hour, as more users edit the same ${personCount} people</text>
<rect x="100" y="286" width="16" height="16" fill="#1a55b8"/><text x="122" y="299">typing that was saved</text>
<rect x="310" y="286" width="16" height="16" fill="url(#wasted)"/><text x="332" y="299">wasted typing</text>
<rect x="470" y="286" width="16" height="16" fill="#f5c85c"/><text x="492" y="299">locked out</text>
<text x="100" y="68" font-weight="700">Optimistic</text>
<text x="480" y="68" font-weight="700">Pessimistic</text>
<%-- A minute is six units wide. --%>@for(int row = 0; row < benchmark.optimistic().size(); row++)<g transform="translate(100 ${80 + 38 * row})">
<text x="-10" y="20" text-anchor="end">${benchmark.optimistic().get(row).userCount()} users</text>
@for(int column = 0; column < 2; column++)!{SimulationResult result = List.of(benchmark.optimistic(), benchmark.pessimistic()).get(column).get(row); int totalMinutes = 0; long left = 0;}<g transform="translate(${380 * column} 0)" text-anchor="middle">
@for(int segment = 0; segment < 3; segment++)!{int minutes = List.of(result.minutesSaved(), result.minutesWasted(), result.minutesLockedOut()).get(segment); totalMinutes += minutes; long right = Math.round(6 * result.toMinutesPerHour(totalMinutes));}@if(right > left)<rect x="${left}" width="${right - left}" height="30" fill="${List.of("#1a55b8", "url(#wasted)", "#f5c85c").get(segment)}"/>
@endif@if(right - left >= 14)<text x="${(left + right) / 2}" y="20" font-weight="700" fill="${segment < 2 ? "#fff" : "#172033"}">${Math.round(result.toMinutesPerHour(minutes))}</text>
@endif!{left = right;}@endfor</g>
@endfor</g>
@endfor</svg>
