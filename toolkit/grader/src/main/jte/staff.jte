@import java.util.Optional
@import lockstep.grader.execution.Assignment
@import lockstep.grader.gradebook.ScaledGrade
@import lockstep.grader.model.StudentRecord
@import lockstep.grader.report.ClassReport
@import lockstep.grader.report.SourceListing
@import lockstep.grader.store.GradingOutputDirectory
@param ClassReport report
@param StudentRecord studentRecord
@param Optional<ScaledGrade> scaledGrade
@param Assignment assignment
@param String css
!{var grade = studentRecord.grade(); var submission = report.submissions().get(grade.id());}
@template.page(title = "Staff page for " + grade.formatStudent(), css = css, body = @`
<header class="staff">
  <div>
    <p class="overline">Staff only: shows hidden checks · ${assignment.getTitle()}</p>
    <h1>${grade.formatStudent()}</h1>
    <p>
      <a href="../report.html">Class report</a>
      @if(studentRecord.hasFeedback())· <a href="../${GradingOutputDirectory.getFeedbackPath(grade.id())}">What the student sees</a>@endif
      · <a href="../${GradingOutputDirectory.getRecordPath(grade.id())}">Record</a>
    </p>
  </div>
  @template.total(studentRecord = studentRecord, scaledGrade = scaledGrade)
</header>
<main>
  <section>
    <dl class="facts">
      @if(!studentRecord.sum().isEmpty())<dt>Calculation</dt><dd>${studentRecord.sum()}</dd>@endif
      @if(!grade.cause().isEmpty())<dt>No grade, because</dt><dd>${grade.cause()}</dd>@endif
      @if(!studentRecord.result().cause().isEmpty() && !studentRecord.result().cause().equals(grade.cause()))<dt>Without overrides</dt><dd>${studentRecord.result().cause()}</dd>@endif
      @if(submission != null)
        @if(submission.identity().group() != null)<dt>Group</dt><dd>${submission.identity().group()}</dd>@endif
        @if(submission.timing().submittedAt() != null)<dt>Submitted</dt><dd>${submission.timing().submittedAt().replace('T', ' ')}</dd>@endif
        @if(!submission.input().isEmpty())<dt>Download</dt><dd>${submission.input()}</dd>@endif
      @endif
      @if(grade.lateness() != null)<dt>Lateness</dt><dd>${grade.lateness().formatWithPenalty()}</dd>@endif
      @for(var override : grade.overrides())
        <dt>Override</dt>
        <dd><strong>${override.formatEffect()}</strong>@if(!override.reason().isEmpty())<br>Reason: ${override.reason()}@endif@if(!override.comment().isEmpty())<br>Comment for the student: ${override.comment()}@endif</dd>
      @endfor
      @for(var match : report.identicalCode())
        @if(match.studentIds().contains(grade.id()))
          <dt>Identical code</dt>
          <dd><a href="../report.html#identical">${match.exerciseId()} equals ${match.equalsSolution() ? "the course's solution" : "another submission"}</a></dd>
        @endif
      @endfor
    </dl>
  </section>
  @template.overview(studentRecord)
  @for(var exercise : studentRecord.result().exercises())
    <section id="e${exercise.id()}">
      <h2>
        <span><span class="number">${exercise.id()}</span> ${exercise.title()}</span>
        <span class="points">@template.exercisePoints(exercise = exercise, grade = grade)</span>
      </h2>
      @if(grade.isOverridden(exercise.id()))<p class="notice">An override applies. The checks gave ${exercise.points()}.</p>@endif
      <div class="side-by-side">
        <div>
          @if(exercise.solutionRun() != null)<p class="overline divider">With the student's code${exercise.solutionRunCounts() ? "" : " (counts)"}</p>@endif
          @template.staffRun(exercise = exercise, run = exercise.studentRun())
          @if(exercise.solutionRun() != null)
            <p class="overline divider">With the solutions to ${String.join(", ", exercise.prerequisiteIds())}${exercise.solutionRunCounts() ? " (counts)" : ""}</p>
            @template.staffRun(exercise = exercise, run = exercise.solutionRun())
          @endif
        </div>
        <div class="sources">
          @for(var listing : SourceListing.ofExercise(assignment, submission, exercise))
            @template.listing(listing = listing, anchorPrefix = "e" + exercise.id(), open = exercise.points() < exercise.maxPoints() && !exercise.studentRun().checks().isEmpty())
          @endfor
        </div>
      </div>
    </section>
  @endfor
  !{var helperClasses = SourceListing.ofHelperClasses(assignment, submission);}
  @if(!helperClasses.isEmpty())
    <section>
      <h2>The student's own classes</h2>
      @for(var listing : helperClasses)@template.listing(listing = listing, anchorPrefix = "helper", open = false)@endfor
    </section>
  @endif
  @template.repairs(heading = "How the files were read", repairs = studentRecord.result().repairs())
</main>
<footer>Lockstep · id ${grade.id()} · course version ${studentRecord.courseVersion()}</footer>
`)
