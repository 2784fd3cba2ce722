@import lockstep.support.page.Link
@param String base
@param Link link
<a href="${base + link.path()}">${link.label()}</a>
