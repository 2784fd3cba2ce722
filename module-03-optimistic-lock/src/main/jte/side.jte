@import course.optimistic.Details
@import course.optimistic.Field
@param Field field
@param Details side
@param Details original
@param boolean hasConflict
!{String value = side.get(field);}
!{String displayText = value.isEmpty() ? "(empty)" : value;}
<td>
  @if(hasConflict)
    <%-- Neither value is preselected, so that the user cannot discard the other one by accident. --%>
    <label><input type="radio" name="${field.key()}" value="${value}" required><mark>${displayText}</mark></label>
  @elseif(value.equals(original.get(field)))
    ${value}
  @else
    <mark>${displayText}</mark>
  @endif
</td>
