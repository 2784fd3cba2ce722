@import lockstep.grader.model.StudentRecord
@param StudentRecord studentRecord
!{var grade = studentRecord.grade();}
<table class="overview">
  @for(var exercise : studentRecord.result().exercises())
    <tr>
      <th scope="row"><a href="#e${exercise.id()}"><span class="number">${exercise.id()}</span> ${exercise.title()}</a></th>
      @if(grade.isOverridden(exercise.id()))
        <td><span class="tag">${grade.isSetManually(exercise.id()) ? "set manually" : "adjusted"}</span></td>
      @else
        <td class="steps" aria-hidden="true">
          @for(var step : exercise.steps())<span class="${step.passed() ? "passed" : "failed"}" style="flex: ${step.maxPoints()}"></span>@endfor
        </td>
      @endif
      <td class="points">@template.exercisePoints(exercise = exercise, grade = grade)</td>
    </tr>
  @endfor
</table>
