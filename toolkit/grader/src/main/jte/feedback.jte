@import java.util.List
@import java.util.Optional
@import lockstep.grader.execution.Assignment
@import lockstep.grader.gradebook.ScaledGrade
@import lockstep.grader.model.GradeOverride
@import lockstep.grader.model.GradingStatus
@import lockstep.grader.model.StudentRecord
@param StudentRecord studentRecord
@param Optional<ScaledGrade> scaledGrade
@param String reviewReason
@param Assignment assignment
@param String css
!{var grade = studentRecord.grade(); boolean showsChecks = grade.points() != null && !studentRecord.result().exercises().isEmpty();}
@template.page(title = "Feedback for " + grade.formatStudent(), css = css, body = @`
<header>
  <div>
    <p class="overline">Feedback · ${assignment.getTitle()}</p>
    <h1>${grade.name().isEmpty() ? grade.id() : grade.name()}</h1>
    @if(showsChecks)<p class="muted">A step earns its points when all of its checks pass.</p>@endif
  </div>
  @template.total(studentRecord = studentRecord, scaledGrade = scaledGrade)
</header>
<main>
  @if(grade.status() == GradingStatus.NOT_SUBMITTED)
    <p class="notice">No submission of yours was found.</p>
  @elseif(grade.points() == null)
    <section>
      <h2>Your submission has no grade yet</h2>
      <p>Your instructor will review it. This does not mean that you have 0 points.</p>
      @if(!reviewReason.isEmpty())@template.message(reviewReason)@endif
    </section>
  @elseif(!showsChecks)
    <p class="notice">Your instructor graded your work manually. The automatic checks did not run on it.</p>
  @elseif(grade.isSetManually(GradeOverride.TOTAL))
    <p class="notice">Your instructor set this total manually. The checks gave ${studentRecord.result().getPoints()}, as shown below.</p>
  @endif
  @if(grade.lateness() != null)<p class="notice">Your submission was ${grade.lateness().formatWithPenalty()}.</p>@endif
  @if(grade.points() != null && !grade.describeTotalChanges().isEmpty())<p class="notice">Calculation: ${studentRecord.sum()}.</p>@endif
  @template.comments(grade.getComments(GradeOverride.TOTAL))
  @if(showsChecks)
    @template.overview(studentRecord)
    @for(boolean hasFullPoints : List.of(false, true))
      !{var exercises = studentRecord.result().exercises().stream().filter(result -> (grade.hasFullPoints(result) && (result.maxPoints() > 0 || result.steps().stream().allMatch(step -> step.passed()))) == hasFullPoints).toList();}
      @if(!exercises.isEmpty())<p class="overline divider">${hasFullPoints ? "Full points" : "Points lost"}</p>@endif
      @for(var exercise : exercises)
        @template.exercise(exercise = exercise, grade = grade)
      @endfor
    @endfor
    @template.repairs(heading = "How your files were read", repairs = studentRecord.result().repairs())
  @else
    @for(var exercise : assignment.getExercises())
      @if(grade.exercisePoints().containsKey(exercise.id()) || !grade.getComments(exercise.id()).isEmpty())
        <section>
          <h2>
            <span><span class="number">${exercise.id()}</span> ${exercise.title()}</span>
            @if(grade.exercisePoints().containsKey(exercise.id()))<span class="points">${grade.formatPoints(exercise.id())} <span class="muted">/ ${exercise.getMaxPoints()}</span></span>@endif
          </h2>
          @template.comments(grade.getComments(exercise.id()))
        </section>
      @endif
    @endfor
  @endif
</main>
<footer>Lockstep · id ${grade.id()} · course version ${studentRecord.courseVersion()}</footer>
`)
