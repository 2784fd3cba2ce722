package lockstep.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandContextTest {
  @ParameterizedTest
  @CsvSource({
    "Linux, HOME, /root, true",
    "Mac OS X, NO_COLOR, '', true",
    "Linux, NO_COLOR, 1, false",
    "Windows 10, SESSIONNAME, Console, false",
    "Windows 10, ConEmuANSI, OFF, false",
    "Windows 10, ConEmuANSI, ON, true",
    "Windows 11, WT_SESSION, 1234, true",
    "Windows 11, TERM_PROGRAM, vscode, true",
    "Windows 11, TERMINAL_EMULATOR, JetBrains-JediTerm, true",
    "Windows 11, TERM, xterm, true"
  })
  void colorRequiresTerminalThatInterpretsAnsiCodes(
      String operatingSystem, String variable, String value, boolean expected) {
    assertThat(CommandContext.isColorSupported(operatingSystem, Map.of(variable, value)))
        .isEqualTo(expected);
  }
}
