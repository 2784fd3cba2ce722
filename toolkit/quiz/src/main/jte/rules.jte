@import lockstep.quiz.Question
<p>Each question has exactly one correct choice. These rules apply:</p>
<ul>
@for(String rule : Question.DATABASE_RULES)<li>${rule}</li>@endfor
</ul>
