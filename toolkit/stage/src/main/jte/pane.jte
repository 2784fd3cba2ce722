@param String user
@param String key
<section class="panel pane ${user}" aria-label="${user}" data-user="${user}">
  <header>
    <a class="badge" href="/as/${user}/" title="Start page">${user}</a>
    <form class="address"><input name="path" value="/" aria-label="Address of ${user}'s page" autocomplete="off" spellcheck="false"></form>
    <button hidden data-action="focusPane" data-key="${key}"></button>
    @template.maximizeButton()
  </header>
  <div class="frame" data-name="${user}" data-title="${user}'s window"></div>
</section>
