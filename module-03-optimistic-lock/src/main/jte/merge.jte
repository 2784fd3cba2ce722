@import course.optimistic.Details
@import course.optimistic.Field
@import course.optimistic.Merge
@param Details original
@param Details stored
@param Details submitted
@param Merge merge
<table>
  <thead>
    <tr>
      <td></td>
      <th scope="col">Original</th>
      <th scope="col">Stored now</th>
      <th scope="col">Yours</th>
      <th scope="col" style="width: 27%">Merged</th>
    </tr>
  </thead>
  <tbody>
    @for(Field field : Field.values())
      !{boolean hasConflict = merge.clashes().contains(field);}
      <tr>
        <th scope="row" style="white-space: nowrap">${field.label()}</th>
        <td>${original.get(field)}</td>
        @template.side(field = field, side = stored, original = original, hasConflict = hasConflict)
        @template.side(field = field, side = submitted, original = original, hasConflict = hasConflict)
        <td>
          @if(hasConflict)
            <strong style="color: var(--conflict)">Pick one</strong>
          @else
            <input name="${field.key()}" value="${merge.merged().get(field)}" aria-label="${field.label()}"
                   maxlength="${Field.MAX_LENGTH}" required="${field.required()}"
                   style="height: auto; margin: 0; padding-block: 0.1rem">
          @endif
        </td>
      </tr>
    @endfor
  </tbody>
</table>
