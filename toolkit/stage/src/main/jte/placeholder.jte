@param String text
<p class="empty">${text}</p>
