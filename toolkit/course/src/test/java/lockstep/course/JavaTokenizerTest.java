package lockstep.course;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JavaTokenizerTest {
  @Test
  void comparisonIgnoresCommentsAndWhitespaceButNotLiterals() {
    assertThat(JavaTokenizer.hasSameTokens("int a=1; // one", "int /* x */ a = 1;")).isTrue();
    assertThat(JavaTokenizer.hasSameTokens("f(\"a // b\");", "f(\"a // c\");")).isFalse();
    assertThat(JavaTokenizer.hasSameTokens("f(\"a\");", "f(a);")).isFalse();
  }

  @Test
  void splitWordsSplitsLiteralsAndKeepsTextAfterUnmatchedDelimiters() {
    assertThat(JavaTokenizer.splitWords("import a.B;\nit's /* f(\"FOR UPDATE\") // comment"))
        .containsExactly("it", "'", "s", "/", "*", "f", "(", "FOR", "UPDATE", ")");
  }
}
