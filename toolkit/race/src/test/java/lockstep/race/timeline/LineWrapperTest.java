package lockstep.race.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LineWrapperTest {
  private static final String INSERT =
      "insert into appointment (created_at,note,patient_name,id) values"
          + " ('2026-03-01 09:30:00','bring it, from home','O''Brien and son',1234567890123)";

  @Test
  void anInsertKeepsItsColumnsAndNoValueIsSplitAtAnyWidth() {
    for (int width = 8; width < 80; width++) {
      String wrapped = String.join("\n", LineWrapper.wrapSql(INSERT, width));

      assertThat(wrapped)
          .contains("'2026-03-01 09:30:00'", "'bring it, from home'", "'O''Brien and son'")
          .contains("1234567890123")
          .isEqualToIgnoringWhitespace(INSERT);
    }
  }

  @Test
  void anApostropheInProseStartsNoValue() {
    assertThat(LineWrapper.wrapWords("Ada's form replaces Bo's edit", 12))
        .containsExactly("Ada's form", "  replaces", "  Bo's edit");
  }
}
