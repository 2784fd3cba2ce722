package lockstep.authoring.handout;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenSequenceTest {
  private static final String PLAIN_HEADER = "void run(int count)";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@Transactional void run(int count)",
        "@Transactional(rollbackFor = {Exception.class}) void run(int count)",
        "synchronized void run(int count)",
        "final Object lock = new Object(); void run(int count)"
      })
  void ignoresWhatPrecedesTheMethodName(String header) {
    assertThat(matchesPlainMethod(header)).isTrue();
  }

  @Test
  void distinguishesNamesAndParameters() {
    assertThat(matchesPlainMethod("void unused(int count)")).isFalse();
    assertThat(matchesPlainMethod("void run(long count)")).isFalse();
  }

  private static boolean matchesPlainMethod(String header) {
    return parseMethod(header).hasSameSignatureAndBody(parseMethod(PLAIN_HEADER));
  }

  private static TokenSequence.TypeMember parseMethod(String header) {
    return TokenSequence.ofCode("class Job { " + header + " { start(count); } }")
        .listMembers()
        .getFirst();
  }
}
