@import java.util.List
@import lockstep.quiz.Question
@param Question question
@param int number
<section class="question">
<h2>Question ${number}</h2>
@template.blocks(blocks = question.body())
<ol class="choices" type="A">
@for(var choice : question.choices())<li>@template.blocks(blocks = List.of(choice))</li>@endfor
</ol>
</section>
