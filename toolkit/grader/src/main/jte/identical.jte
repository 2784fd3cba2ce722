@import lockstep.grader.report.ClassReport
@import lockstep.grader.report.JplagDirectory
@param ClassReport report
<section id="identical">
  <h2>Identical code</h2>
  <p class="muted">Comments, layout and imports are ignored, and so are changes that are small enough to coincide. A match changes no grade and proves nothing by itself.</p>
  @if(report.identicalCode().isEmpty())<p>No match was found.</p>@endif
  @for(var match : report.identicalCode())
    @template.attentionList(heading = "Exercise " + match.exerciseId() + (match.equalsSolution() ? ": equal to the course's solution" : ": equal to each other"), count = match.studentIds().size(), open = false, items = @`
      @for(var grade : report.getGrades(match.studentIds()))<li>@template.studentLink(grade = grade, fragment = "#e" + match.exerciseId())</li>@endfor
    `)
  @endfor
  <p class="divider">To find code that is similar but not identical, run JPlag in this directory:</p>
  <p class="command"><code>${JplagDirectory.COMMAND}</code></p>
</section>
