@param String text
@if(!text.isEmpty())
  <samp class="${text.matches("(?s)(0 rows|rows \\[.*\\b0\\b|rejected|rolled back|error).*") ? "warning" : null}" title="${text}">${text}</samp>
@endif
