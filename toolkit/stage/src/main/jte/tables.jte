@import java.util.List
@import java.util.Locale
@import java.util.Optional
@import lockstep.stage.data.TableDiff
@param List<TableDiff> tables
@param Optional<String> error = java.util.Optional.empty()
@if(error.isPresent())<p class="banner failed">${error.get()}</p>@endif
@for(TableDiff table : tables)
  <section class="table ${table.hasChanges() ? "has-changes" : ""}" data-fit="width" data-table="${table.name()}">
    <h3>${table.name()} @if(table.rows().isEmpty())<small>no rows</small>@elseif(table.truncated())<small>first rows only</small>@endif</h3>
    @if(!table.rows().isEmpty())
      <table>
        <thead><tr><td></td>@for(String column : table.columns())<th scope="col">@for(String word : column.split("(?<=_)"))${word}<wbr>@endfor</th>@endfor</tr></thead>
        <tbody>
          @for(TableDiff.Row row : table.rows())
            !{String change = row.change().name().toLowerCase(Locale.ROOT);}
            <tr class="${change}">
              <td class="change-symbol" title="${change}">${row.change().getSymbol()}</td>
              @for(int column = 0; column < row.cells().size(); column++)
                !{TableDiff.Cell cell = row.cells().get(column);}
                <td class="${cell.getCssClass()}" data-column="${table.columns().get(column)}">@if(cell.previousValue().isPresent())<del>${cell.previousValue().get()}</del> <ins>${cell.value()}</ins>@else${cell.value()}@endif</td>
              @endfor
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
  </section>
@endfor
