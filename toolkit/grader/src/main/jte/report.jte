@import java.util.List
@import lockstep.grader.execution.Assignment
@import lockstep.grader.model.ClassGrades
@import lockstep.grader.model.GradingStatus
@import lockstep.grader.report.ClassReport
@import lockstep.grader.report.GradeDistribution
@import lockstep.grader.report.PassRates
@param Assignment assignment
@param ClassReport report
@param ClassGrades grades
@param GradeDistribution distribution
@param PassRates passRates
@param List<String> notes
@param String css
@template.page(title = "Class report: " + assignment.getTitle(), css = css, body = @`
<header>
  <div>
    <p class="overline">Class report</p>
    <h1>${assignment.getTitle()}</h1>
    <p class="muted">Students: ${grades.grades().size()} · exercises: ${grades.exercises().size()} · mean: ${distribution.formatMean()} · input: ${report.inputDescription()}</p>
  </div>
  <p class="total">median <strong>${distribution.formatMedian()}</strong> of ${grades.maxPoints()}</p>
</header>
<main>
  <ul class="tiles">
    @for(GradingStatus status : GradingStatus.values())
      !{int count = grades.filterByStatus(status).size();}
      <li class="${count == 0 ? "none" : status.getLabel()}"><strong>${count}</strong> ${status.getLabel().replace('-', ' ')}</li>
    @endfor
  </ul>
  @template.attention(report = report, grades = grades, notes = notes)
  !{var failedChecks = passRates.rankFailedChecks(10);}
  @if(!failedChecks.isEmpty())
    <section id="most-failed">
      <h2>Most-failed checks</h2>
      <table class="pass-rates">
        @for(var check : failedChecks)
          <tr>
            <td><span class="number">${check.exerciseId()}</span> ${check.rate().name()} @if(check.rate().hidden())<span class="tag">hidden</span>@endif</td>
            <td class="rate"><div><span class="failed" style="width: ${passRates.toPercent(check.rate().failedCount())}%"></span></div></td>
            <td class="points">&nbsp;${check.rate().failedCount()} failed</td>
          </tr>
        @endfor
      </table>
    </section>
  @endif
  @template.identical(report)
  <section>
    <h2>Students by points</h2>
    <ol class="chart">
      @for(var bar : distribution.createHistogram())
        <li>
          <span class="column"><span style="height: ${bar.heightPercent()}%">@if(bar.studentCount() > 0)<b>${bar.studentCount()}</b>@endif</span></span>
          <span class="label">${bar.label()}</span>
        </li>
      @endfor
    </ol>
  </section>
  @for(var exercise : assignment.getExercises())
    <section>
      <h2>
        <span><span class="number">${exercise.id()}</span> ${exercise.title()}</span>
        <span class="points"><span class="muted">mean</span> ${distribution.formatMean(exercise.id())} <span class="muted">/ ${exercise.getMaxPoints()}</span></span>
      </h2>
      <table class="pass-rates">
        @for(var step : exercise.steps())
          <tr><th colspan="3" scope="colgroup">${step.title()}</th></tr>
          @for(var rate : passRates.getStepRates(exercise, step))
            <tr>
              <td>${rate.name()} @if(rate.hidden())<span class="tag">hidden</span>@endif</td>
              <td class="rate" title="${rate.passedCount()} passed, ${rate.failedCount()} failed">
                <div><span class="passed" style="width: ${passRates.toPercent(rate.passedCount())}%"></span><span class="failed" style="width: ${passRates.toPercent(rate.failedCount())}%"></span></div>
              </td>
              <td class="points">${passRates.toPercent(rate.passedCount())}%</td>
            </tr>
          @endfor
        @endfor
      </table>
      <p class="legend"><span class="passed"></span> passed <span class="failed"></span> failed <span></span> not attempted, not compiled, not run or incomplete</p>
    </section>
  @endfor
  <section>
    <h2>All students</h2>
    <div class="scrollable">
      <table class="students">
        <tr>
          <th scope="col">Student</th>
          <th scope="col">Points</th>
          @for(String id : grades.exercises())<th scope="col">${id}</th>@endfor
        </tr>
        @for(var grade : grades.grades())
          <tr>
            <th scope="row">
              @template.studentLink(grade = grade)
              @if(!grade.overrides().isEmpty())<span class="tag">override</span>@endif
              @if(grade.lateness() != null)<span class="tag">late</span>@endif
            </th>
            @if(grade.status() == GradingStatus.GRADED)
              <td><strong>${grade.formatResult()}</strong></td>
              @for(String id : grades.exercises())<td>${grade.formatPoints(id)}</td>@endfor
            @else
              <td colspan="${grades.exercises().size() + 1}" class="status"><span class="tag ${grade.status().getLabel()}">${grade.status().getLabel()}</span></td>
            @endif
          </tr>
        @endfor
      </table>
    </div>
  </section>
</main>
<footer>Lockstep · course version ${grades.courseVersion()}</footer>
`)
