@import lockstep.grader.model.ExerciseGrade
@import lockstep.grader.model.StudentGrade
@param ExerciseGrade exercise
@param StudentGrade grade
!{var solutionRun = exercise.solutionRun(); String prerequisites = String.join(", ", exercise.prerequisiteIds());}
<section id="e${exercise.id()}">
  <h2>
    <span><span class="number">${exercise.id()}</span> ${exercise.title()}</span>
    <span class="points">@template.exercisePoints(exercise = exercise, grade = grade)</span>
  </h2>
  @if(grade.isOverridden(exercise.id()))
    <p class="notice">Your instructor ${grade.isSetManually(exercise.id()) ? "set" : "adjusted"} these points manually. The checks gave ${exercise.points()}.</p>
  @endif
  @template.comments(grade.getComments(exercise.id()))
  @if(exercise.solutionRunCounts())
    <p class="notice">This exercise builds on ${prerequisites}. It earned more points with the course's solutions to those exercises than with your code, so that run counts. A mistake costs points only once.</p>
  @endif
  @if(exercise.studentRun().checks().isEmpty())
    <p class="muted">${exercise.studentRun().problem()}</p>
  @elseif(!exercise.studentRun().problem().isEmpty() && !exercise.solutionRunCounts())
    <p>No check could run:</p>
    @template.message(exercise.studentRun().problem())
  @endif
  @if(exercise.getCountedRun().problem().isEmpty())
    @template.steps(exercise = exercise, run = exercise.getCountedRun(), messageSelector = exercise::getStudentRunCheck)
  @endif
  @if(solutionRun != null && !exercise.solutionRunCounts())
    <details class="second-run" open="${!exercise.studentRun().problem().isEmpty()}">
      <summary><span class="title">With the course's solutions to ${prerequisites}, your code earned no more points</span></summary>
      @if(solutionRun.staffProblem().isEmpty())
        @template.steps(exercise = exercise, run = solutionRun, messageSelector = check -> check)
      @else
        <p class="muted">No check could run with those solutions.</p>
      @endif
    </details>
  @endif
</section>
