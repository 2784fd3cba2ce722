@import lockstep.grader.model.StudentGrade
@import lockstep.grader.store.GradingOutputDirectory
@param StudentGrade grade
@param String fragment = ""
<a href="${GradingOutputDirectory.getStaffPagePath(grade.id())}${fragment}">${grade.formatStudent()}</a>
