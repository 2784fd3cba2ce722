@import java.util.List
@import lockstep.quiz.ContentBlock
@param List<ContentBlock> blocks
<%-- Learning platforms remove style sheets, so tables have attributes instead. --%>
@for(ContentBlock block : blocks)
@if(block instanceof ContentBlock.Paragraph paragraph)
<p>${paragraph.text()}</p>
@elseif(block instanceof ContentBlock.Listing listing)
<pre>${String.join("\n", listing.lines())}</pre>
@elseif(block instanceof ContentBlock.RowTable table)
<p class="caption">${table.caption()}:</p>
<table border="1" cellpadding="4">
<tr>@for(String column : table.columns())<th scope="col">${column}</th>@endfor</tr>
@for(List<String> row : table.rows())
<tr>@for(String cell : row)<td>${cell}</td>@endfor</tr>
@endfor
@if(table.rows().isEmpty())<tr><td colspan="${table.columns().size()}"><i>no rows</i></td></tr>@endif
</table>
@elseif(block instanceof ContentBlock.StepTable steps)
@template.steps(timeline = steps.timeline())
@endif
@endfor
