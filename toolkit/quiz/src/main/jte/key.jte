@import lockstep.quiz.Question
@import lockstep.quiz.QuizPaper
@param QuizPaper paper
@param String css
@param long seed
@template.page(title = "Key: " + paper.title(), css = css, content = @`
<p>Seed: ${seed}. Do not give this page or the seed to students.</p>
<ol class="keys">
@for(Question question : paper.questions())<li><b>${question.getKeyLetter()}</b></li>@endfor
</ol>
@for(int index = 0; index < paper.questions().size(); index++)
!{Question question = paper.questions().get(index);}
@template.question(question = question, number = index + 1)
<section class="proof">
<h3>Key to question ${index + 1}: ${question.getKeyLetter()} <small>(exercise ${question.exerciseId()}; ${question.kind().getTitle()})</small></h3>
@template.blocks(blocks = question.proof())
</section>
@endfor
`)
