@import java.util.List
@import java.util.stream.Stream
@import lockstep.grader.model.ClassGrades
@import lockstep.grader.model.GradingStatus
@import lockstep.grader.report.ClassReport
@param ClassReport report
@param ClassGrades grades
@param List<String> notes
!{var reviews = Stream.of(GradingStatus.ERROR, GradingStatus.NEEDS_REVIEW).flatMap(status -> grades.filterByStatus(status).stream()).toList();}
!{var missing = grades.filterByStatus(GradingStatus.NOT_SUBMITTED); var late = grades.filterLate(); var nearMisses = report.findNearMisses();}
<section id="attention">
  <h2>Needs your attention</h2>
  @if(reviews.size() + notes.size() + missing.size() + late.size() + nearMisses.size() == 0)<p class="muted">Nothing.</p>@endif
  @template.attentionList(heading = "Submissions to review", count = reviews.size(), open = true, items = @`
    @for(var grade : reviews)
      <li>@template.studentLink(grade = grade) <span class="tag ${grade.status().getLabel()}">${grade.status().getLabel()}</span><p class="cause">${grade.cause()}</p></li>
    @endfor
  `)
  @template.attentionList(heading = "Notes", count = notes.size(), open = notes.size() <= 10, items = @`
    @for(String note : notes)<li>${note}</li>@endfor
  `)
  @template.attentionList(heading = "Missing submissions", count = missing.size(), open = missing.size() <= 10, items = @`
    @for(var grade : missing)<li>@template.studentLink(grade = grade)</li>@endfor
  `)
  @template.attentionList(heading = "Near misses: a compile error, or one failed check", count = nearMisses.size(), open = nearMisses.size() <= 10, items = @`
    @for(var nearMiss : nearMisses)
      <li>@template.studentLink(grade = nearMiss.grade(), fragment = "#e" + nearMiss.exerciseId()) <span class="tag">${nearMiss.lostPoints()} lost</span><p><span class="number">${nearMiss.exerciseId()}</span> ${nearMiss.description()}</p></li>
    @endfor
  `)
  @template.attentionList(heading = "Late submissions", count = late.size(), open = late.size() <= 10, items = @`
    <li class="muted">${report.latePolicy().formatDescription()}</li>
    @for(var grade : late)<li>@template.studentLink(grade = grade) ${grade.lateness().formatWithPenalty()}</li>@endfor
  `)
</section>
