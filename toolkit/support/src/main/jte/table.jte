@import java.util.List
@import lockstep.support.page.Part
@import lockstep.support.page.Visitor
@param Visitor visitor
@param List<String> headings
@param List<List<Object>> rows
@param int columns
<table>
  <thead hidden="${headings.isEmpty()}">
    <tr>
      @for(String heading : headings)<th scope="col">${heading}</th>@endfor
      @if(columns > headings.size())<td colspan="${columns - headings.size()}"></td>@endif
    </tr>
  </thead>
  <tbody>
    @for(List<Object> row : rows)
      <tr>
        @for(Object cell : row)
          @if(cell instanceof Part part)
            <td class="part">$unsafe{part.html(visitor)}</td>
          @else
            <td class="${cell instanceof Number || cell.toString().length() <= 12 ? "short" : null}">${cell.toString()}</td>
          @endif
        @endfor
        @if(columns > row.size())<td colspan="${columns - row.size()}"></td>@endif
      </tr>
    @endfor
  </tbody>
  @if(rows.isEmpty())
    <tfoot><tr><td colspan="${columns}">Nothing here yet.</td></tr></tfoot>
  @endif
</table>
