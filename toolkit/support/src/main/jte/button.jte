@param String base
@param String label
@param String path = null
@if(path == null)
  <button>${label}</button>
@else
  <button class="outline" formaction="${base + path}" formnovalidate>${label}</button>
@endif
