package lockstep.quiz;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SourceCompactorTest {
  @Test
  void removesCommentsAndKeepsCommentDelimitersInLiterals() {
    String source =
        """
        /** The key is B. */
        class Shop {
        \tchar quote = '"'; // It's a hint.

              String url = "http://host/*{$1\\"";   /* Another
              hint. */
        }
        """;

    assertThat(SourceCompactor.compact(source.replace("\n", "\r\n")))
        .isEqualTo(
            """
            class Shop {
              char quote = '"';
              String url = "http://host/*{$1\\"";
            }
            """);
  }

  @Test
  void joinsWrappedLinesAndIndentsOnlySqlTextBlocks() {
    String source =
        "class Shop {\nint count =\nupdate(\n\"\"\"\nUPDATE stock\n   SET n = 1 // x\n\"\"\",\nid);\n"
            + "String page = \"\"\"\n a\n   b\"\"\";\n}\n";

    assertThat(SourceCompactor.compact(source))
        .isEqualTo(
            "class Shop {\n  int count = update(\"\"\"\n      UPDATE stock\n      SET n = 1 // x\n      \"\"\", id);\n"
                + "  String page = \"\"\"\n a\n   b\"\"\";\n}\n");
  }
}
