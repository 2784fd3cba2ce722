@import java.util.Locale
@import lockstep.support.page.Notice
@param Notice notice
<p class="notice ${notice.kind().name().toLowerCase(Locale.ROOT)}" role="status">
  <strong>${notice.kind().label()}</strong> <span>${notice.text()}</span>
</p>
