package lockstep.quiz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CodeExcerptTest {
  private static final List<SourceMember> MEMBERS =
      SourceMember.parseAll(
          "src/Shop.java",
          """
          class Shop {
            int stock;
            int price;
            @Override
            public void buy() {
              decrement();
            }
            void restock() {}
            private void decrement() {
              stock--;
            }
          }
          """);

  @Test
  void addsUsedMembersAndTheOnlyCallerInSourceOrder() {
    CodeExcerpt excerpt = CodeExcerpt.select(MEMBERS, List.of(MEMBERS.getLast()), 25);

    assertThat(excerpt.members())
        .extracting(SourceMember::name)
        .containsExactly("stock", "buy", "decrement");
    assertThat(excerpt.complete()).isTrue();
    assertThat(excerpt.findLineNumber("Shop.java:10")).hasValue(6);
    assertThat(excerpt.findLineNumber("Shop.java:8")).isEmpty();
  }

  @Test
  void neverExceedsMaxLines() {
    List<SourceMember> buy = List.of(MEMBERS.get(2));

    assertThat(CodeExcerpt.select(MEMBERS, buy, 5)).isEqualTo(new CodeExcerpt(buy, false));
    assertThat(CodeExcerpt.select(MEMBERS, buy, 2)).isEqualTo(CodeExcerpt.EMPTY);
  }
}
