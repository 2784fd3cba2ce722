@import java.util.Optional
@import lockstep.grader.csv.DecimalNumbers
@import lockstep.grader.gradebook.ScaledGrade
@import lockstep.grader.model.StudentRecord
@param StudentRecord studentRecord
@param Optional<ScaledGrade> scaledGrade
!{var grade = studentRecord.grade();}
@if(grade.points() == null)
  <p><span class="tag ${grade.status().getLabel()}">${grade.status().getLabel().replace('-', ' ')}</span></p>
@else
  <p class="total">
    <strong>${grade.formatResult()}</strong> of ${studentRecord.maxPoints()} points
    @if(scaledGrade.isPresent())
      <span class="scaled">${DecimalNumbers.formatNumber(scaledGrade.get().value())} of ${DecimalNumbers.formatNumber(scaledGrade.get().maxValue())} on the gradebook's scale</span>
    @endif
  </p>
@endif
