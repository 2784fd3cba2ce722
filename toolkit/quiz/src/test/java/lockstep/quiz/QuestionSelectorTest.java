package lockstep.quiz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lockstep.quiz.ContentBlock.Listing;
import lockstep.quiz.ContentBlock.Paragraph;
import org.junit.jupiter.api.Test;

class QuestionSelectorTest {
  private final Question fix = createQuestion(QuestionKind.FIX, "buy");
  private final Question sameMethod = createQuestion(QuestionKind.FINAL_ROWS, "buy");
  private final Question otherMethod = createQuestion(QuestionKind.SCHEDULE, "restock");

  @Test
  void questionThatShowsTheMethodOfACodeQuestionIsTheLastResort() {
    QuestionSelector selector = new QuestionSelector();
    List.of(fix, sameMethod, fix, otherMethod).forEach(q -> selector.addGroup(List.of(q)));

    assertThat(selector.finish(2)).containsExactly(fix, otherMethod);
    assertThat(selector.finish(4)).containsExactly(fix, otherMethod, sameMethod);
  }

  private static Question createQuestion(QuestionKind kind, String methodName) {
    Listing code = new Listing(List.of(" 1  public void " + methodName + "() {", " 2    log();"));
    return new Question(
        kind, "1.1", kind.name(), List.of(code), List.of(new Paragraph("key")), 0, List.of());
  }
}
