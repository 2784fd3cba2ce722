@import lockstep.quiz.QuizPaper
@param QuizPaper paper
@param String css
@template.page(title = paper.title(), css = css, content = @`
<p class="name">Name:</p>
@template.rules()
@for(int index = 0; index < paper.questions().size(); index++)
@template.question(question = paper.questions().get(index), number = index + 1)
@endfor
`)
