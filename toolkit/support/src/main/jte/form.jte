@import java.util.List
@import java.util.Map
@import lockstep.support.page.Part
@import lockstep.support.page.Visitor
@param Visitor visitor
@param String path
@param List<Map.Entry<String, String>> hidden
@param List<Part> fields
@param List<Part> actions
<%-- Without autocomplete="off", a reload can put old values beside a new hidden version. --%>
<form method="post" action="${visitor.base() + path}" autocomplete="off">
  @for(var field : hidden)
    <input type="hidden" name="${field.getKey()}" value="${field.getValue()}">
  @endfor
  @if(!fields.isEmpty())
    <div class="fields">@for(Part field : fields)$unsafe{field.html(visitor)}@endfor</div>
  @endif
  <div class="actions">
    @for(Part action : actions)$unsafe{action.html(visitor)}@endfor
    <%-- The lessons depend on hidden fields such as the version, so the style sheet displays them. --%>
    @if(!fields.isEmpty() && !hidden.isEmpty())
      <small class="hidden-fields">@for(var field : hidden)<code data-field="${field.toString()}"></code>@endfor</small>
    @endif
  </div>
</form>
