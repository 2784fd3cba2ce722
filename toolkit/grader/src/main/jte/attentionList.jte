@import gg.jte.Content
@param String heading
@param int count
@param boolean open
@param Content items
@if(count > 0)
  <details open="${open}">
    <summary><span class="title">${heading}</span><span class="points">${count}</span></summary>
    <ul class="message-list">${items}</ul>
  </details>
@endif
